// The searches that go backward from the goal, guided by potentials.
#pragma once

#include <cstdint>
#include <string_view>

#include "graph/build.h"
#include "heuristics/potentials.h"
#include "search/strategies.h"

namespace decant {

// Why these searches do not take the puzzle, as the end of a sentence; or nothing if they do.
std::string_view UnlessPotentialsApply(const Model& model);

// An optimal plan, or one that the job's incumbent accepts.
Finding SolveByPotentials(const SolveJob& job);

// A plan that the job's incumbent accepts.
Finding SolveByBeam(const SolveJob& job);

// As BuildCheapestGraph, for any cost.
Graph BuildOptimalGraphByPotentials(const GraphJob& job);

// As BuildLensGraph.
Graph BuildBoundedGraphByPotentials(const GraphJob& job, int64_t max_moves);

// Searches until the puzzle is solved, or no plan is left that costs less than `bound`. Returns the
// tables that this tuned, for the jugs and costs just as they are.
// The capacities' sum must be at most kMostRoomForPotentials.
Potentials FindPotentials(const Model& model, int64_t bound, Budget& budget);

}  // namespace decant
