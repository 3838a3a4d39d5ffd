// The graph of the solutions within an effort. A backward search labels every state that lies on
// one, and a walk forward from the start keeps the moves after which a label is within what is
// left.
#pragma once

#include "graph/backward_puzzle.h"
#include "graph/build.h"
#include "heuristics/potentials_tuner.h"
#include "rules/cost.h"

namespace decant {

// A solution may have at most the cost, and at most the moves, of `most`, in the costs of `puzzle`.
// If that is the optimum the graph is acyclic, and a state may stand in it more than once.
// Otherwise the puzzle must be by moves.
Graph BuildGraphFromBackwardLabels(const GraphJob& job, const BackwardPuzzle& puzzle,
                                   PotentialsTuner& tuner, Effort most, bool is_optimum);

}  // namespace decant
