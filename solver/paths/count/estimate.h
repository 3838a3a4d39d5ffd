// An unbiased estimate of the number of solutions, by sequential importance sampling.
//
// A sample follows a population of partial paths. At each move it counts the extensions that reach
// a goal, keeps a uniform random few of the others, and multiplies their weight by the inverse of
// the chance of being kept. Samples are independent, so their spread gives the standard error.
#pragma once

#include <cstdint>

#include "graph/graph.h"
#include "paths/count/counts.h"

namespace decant {

struct Sampling {
  uint64_t seed = 1;
  int samples = 2;  // At least 2.
  size_t population = 1;
  // After this many states the search for a way to the goal gives up, and assumes that there is
  // one.
  size_t most_probed = 1024;
};

struct Estimate {
  BigCount count;
  BigCount standard_error;
  bool is_reliable = true;
};

// The same on every machine, for any number of threads.
Estimate EstimateCount(const Graph& graph, const Sampling& sampling, Budget& budget);

// A quick guess, for choosing among strategies. At least 1, and usually within a factor of ten.
double GuessCount(const Graph& graph, Budget& budget);

}  // namespace decant
