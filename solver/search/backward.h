// The searches that go backward from the goal, guided by potentials.
#pragma once

#include <cstdint>
#include <string_view>

#include "graph/build.h"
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

}  // namespace decant
