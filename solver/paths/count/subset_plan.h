// How `subsets` numbers the states between the start and the goals.
//
// The first kLowVertices are "low": their subsets index the entries of a row. The others are
// "high": only those of their subsets that some path can use get rows at all. The states with the
// fewest ways in are high, since they rule out the most subsets.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"
#include "paths/count/pieces.h"

namespace decant {

struct SubsetPlan {
  static constexpr int kLowVertices = 10;
  static constexpr int kLaneVertices = 3;  // The lowest index the entries within one vector.

  // A set of high vertices also holds, from this bit up, how often pivots were visited.
  static constexpr int kVisitsShift = 48;

  SubsetPlan(const Graph& graph, const Pieces& pieces, uint32_t subset);

  static int VisitsOf(uint64_t set) { return static_cast<int>(set >> kVisitsShift); }
  uint64_t After(uint64_t set, int vertex) const {
    return set + (uint64_t{1} << (((pivots >> vertex) & 1) != 0 ? kVisitsShift : vertex));
  }

  // Those that may come next, and can reach a goal without entering `used`.
  uint64_t VerticesThatCanFinish(uint64_t used) const;

  int size = 0;               // At least kLowVertices; those that stand for no state have no moves.
  std::vector<int> position;  // Of each vertex of the graph; -1 for a pivot that is left out.
  uint64_t pivots = 0;
  int most_visits = 0;
  int layers = 0;  // How many high vertices a walk can visit.
  std::vector<uint64_t> predecessors;
  std::vector<uint32_t> moves_to_goals;
  uint64_t next_to_goals = 0;
  bool lanes_are_linked = false;  // Whether any move joins two lane vertices.
};

}  // namespace decant
