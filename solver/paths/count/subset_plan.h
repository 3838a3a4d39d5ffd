// How `subsets` numbers the states between the start and the goals.
//
// A set of states is split in two. The first kLowVertices states are "low", and their subset is an
// index into a dense row of counts. The others are "high", and a subset of them gets rows only if
// some path uses it. The states with the fewest predecessors are made high, since they rule out the
// most subsets.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"
#include "paths/count/pieces.h"

namespace decant {

struct SubsetPlan {
  static constexpr int kLowVertices = 9;
  // The subset of the first three selects a lane within one SIMD vector of a row.
  static constexpr int kLaneVertices = 3;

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
  // Entry k has the vertices with more than k moves to a goal.
  std::vector<uint64_t> by_moves_to_goals;
  uint64_t next_to_goals = 0;
  bool lanes_are_linked = false;  // Whether any move joins two lane vertices.
};

}  // namespace decant
