// Two ways to draw a number whose mean is the number of solutions. Each follows a population of
// partial paths, and divides a path's weight by the chance of each choice that it makes. So poor
// choices make the numbers spread, but never bias them.
#pragma once

#include <cstdint>

#include "paths/count/counts.h"
#include "paths/estimate/beliefs.h"

namespace decant {

// A sample is a fixed-point number.
inline constexpr int kSampleFractionBits = 64;

// Chooses by belief propagation. Each move takes time in proportion to the graph.
class GuidedSampler {
 public:
  // The start must not be a goal.
  GuidedSampler(const Graph& graph, int32_t most_moves, Budget& budget);

  size_t BytesPerThread() const { return at_start_.bytes(); }
  BigCount Sample(uint64_t seed) const;

 private:
  void DiscountLongPaths();

  const Graph& graph_;
  const int32_t most_moves_;
  Budget& budget_;
  Beliefs at_start_;
};

// Chooses uniformly, so it takes a graph of any size. It rarely finds the long paths, which are
// most of the solutions, so beyond 150 states or a short bound on moves it is nearly always too
// low.
struct BlindSampler {
  BigCount Sample(uint64_t seed) const;

  const Graph& graph;
  int32_t most_moves;
  size_t population;
  // After this many states the search for a way to the goal gives up, and assumes that there is
  // one.
  size_t most_probed;
  Budget& budget;
};

}  // namespace decant
