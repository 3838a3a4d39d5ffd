// The ways to list every solution. Each lives in its own file and has a row in
// schedule/strategy_table.h. All give the same solutions, and for Order::kShortest the same
// sequence.
#pragma once

#include <algorithm>

#include "decant/search.h"
#include "graph/graph.h"
#include "paths/list/output/output.h"
#include "paths/prefixes.h"

namespace decant {

struct ListJob {
  const Graph& graph;     // Not empty.
  const Prefixes& roots;  // Only solutions that begin with one of these are wanted.
  Order order = Order::kShortest;
  Output& output;
  Budget& budget;
  // Only solutions of these lengths are wanted.
  int32_t fewest_moves = 0;
  int32_t most_moves = kFar;
  // About how many have the first of those lengths, if that is known. It only affects the speed.
  uint64_t expected_first = 0;

  Lengths lengths() const {
    return {std::max(fewest_moves, graph.to_goal[kStart]), std::min(most_moves, graph.max_moves)};
  }
};

void ListByWalkingBack(const ListJob& job);
void ListByBacktracking(const ListJob& job);
void ListByDeepening(const ListJob& job);
void ListByQueueOfPaths(const ListJob& job);
void ListByPrunedWalk(const ListJob& job);
void ListByJoin(const ListJob& job);
void ListInOneWord(const ListJob& job);
void SumInOneWord(const ListJob& job);  // `bitmask`, for an output that wants only the tally.

inline constexpr Vertex kMostOneWordVertices = 64;

}  // namespace decant
