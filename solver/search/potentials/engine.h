// The search by potentials, which goes backward from the goal. Its entries are in searches.h.
//
// potentials.h defines the tables and proves their bound. table_builder.h finds tables, and tuner.h
// improves them for the states that a search meets. backward_moves.h undoes moves on the patterns
// of backward_labels.h, backward_search.h and beam.h search with those, and backward_solver.h gives
// each part its share. forward_walk.cc and bounded_graph.cc turn the labels into graphs.
#pragma once

#include <cstdint>

#include "search/potentials/backward_puzzle.h"
#include "search/potentials/potentials.h"
#include "search/potentials/tuner.h"
#include "search/searches.h"

namespace decant {

// `most` is the optimum, in the costs of `puzzle`. The graph is acyclic, and a state may stand in
// it more than once.
Graph BuildGraphFromBackwardLabels(const GraphJob& job, const BackwardPuzzle& puzzle,
                                   PotentialsTuner& tuner, Effort most);

// Of the solutions within the job's bound on moves. The puzzle must be by moves.
Graph BuildBoundedGraph(const GraphJob& job, const BackwardPuzzle& puzzle);

// Searches until the puzzle is solved, or no plan is left that costs less than `bound`. Returns the
// tables that this tuned, for the jugs and costs just as they are.
// The capacities' sum must be at most kMostRoomForPotentials.
Potentials FindPotentials(const Model& model, int64_t bound, Budget& budget);

}  // namespace decant
