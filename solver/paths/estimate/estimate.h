// Estimates of the number of solutions, for graphs that have too many to count. Each is the same on
// every machine, and for any number of threads.
#pragma once

#include <cstdint>

#include "graph/graph.h"
#include "paths/count/counts.h"

namespace decant {

struct Sampling {
  int32_t most_moves = 0;  // The graph's own bound may be lifted, or lowered.
  bool is_guided = true;   // Which of samplers.h.
  int samples = 2;         // At least 2.
  uint64_t seed = 1;
};

struct Estimate {
  BigCount count;
  BigCount standard_error;
  // If not, the heavy samples have probably been missed, and the count is too low.
  bool is_reliable = true;
};

// The mean of independent samples, which is unbiased. Their spread gives the standard error.
Estimate EstimateCount(const Graph& graph, const Sampling& sampling, Budget& budget);

// From a few blind samples. It is at least 1, and usually within a factor of ten up to 10^15.
// Beyond that it is too low.
double GuessCount(const Graph& graph, int32_t most_moves, Budget& budget);

// The solutions in which each move leads one step further from the start, up to 10^300. That takes
// linear time, and in a graph of the optimal solutions it counts them all.
double CountOutwardPaths(const Graph& graph, Budget& budget);

// Whether an upper bound on the solutions of up to `most_moves`, which takes linear time, is below
// `limit`.
bool HasPlainlyFewerSolutions(const Graph& graph, int32_t most_moves, double limit, Budget& budget);

}  // namespace decant
