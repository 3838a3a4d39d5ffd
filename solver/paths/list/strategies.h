// The ways to list every solution. Each lives in its own file and has a row in
// api/strategy_table.cc. All give the same solutions, and for Order::kShortest the same sequence.
#pragma once

#include <optional>

#include "decant/search.h"
#include "graph/graph.h"
#include "paths/count/guess.h"
#include "paths/list/output/output.h"
#include "paths/prefixes.h"

namespace decant {

struct ListJob {
  const Graph& graph;     // Not empty.
  const Prefixes& roots;  // Only solutions that begin with one of these are wanted.
  Order order;
  Output& output;
  Budget& budget;
  int32_t fewest_moves =
      0;  // Shorter solutions have been given. Not with an output of only a tally.

  double GuessCount() const {
    return guess ? *guess : guess.emplace(decant::GuessCount(graph, budget));
  }
  mutable std::optional<double> guess{};
};

void ListByWalkingBack(const ListJob& job);
void ListByBacktracking(const ListJob& job);
void ListByDeepening(const ListJob& job);
void ListByQueueOfPaths(const ListJob& job);
void ListByPrunedWalk(const ListJob& job);
void ListByJoin(const ListJob& job);
void CountByJoin(const ListJob& job);  // Leaves out the digest, and so takes 64 tails at a time.
void ListInOneWord(const ListJob& job);
void SumInOneWord(const ListJob& job);  // Its way for an output that wants only the tally.

inline constexpr Vertex kMostOneWordVertices = 64;

}  // namespace decant
