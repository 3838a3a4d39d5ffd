// The ways to count solutions. Each lives in its own file and has a row in api/strategy_table.cc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "boost/multiprecision/cpp_int.hpp"
#include "graph/graph.h"
#include "paths/count/pieces.h"
#include "paths/prefixes.h"
#include "runtime/step_limit.h"

namespace decant {

using BigCount = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                               boost::multiprecision::et_off>;

struct Counts {
  explicit Counts(Budget& budget) : by_length(&budget) {}

  void Add(size_t length, const BigCount& count) {
    if (count == 0) return;
    if (by_length.size() <= length) by_length.resize(length + 1);
    by_length[length] += count;
    total += count;
  }

  BigCount total;
  Vector<BigCount> by_length;  // May be left empty unless the job asks for it.
};

struct CountJob {
  const Graph& graph;     // Not empty.
  const Prefixes& roots;  // Only solutions that begin with one of these count.
  bool by_length;
  Budget& budget;
  double patience = kEndlessSteps;        // Heeded by `memo`.
  mutable std::optional<double> guess{};  // Of the count, once `auto` has needed one.
};

// Each takes only the graphs that its neighbour here allows.
Counts CountWithoutCycles(const CountJob& job);
bool IsAcyclic(const Graph& graph, Budget& budget);

Counts CountByCorridors(const CountJob& job);
// Nothing unless the graph is made of corridors.
std::optional<size_t> CountHubs(const Graph& graph, Budget& budget);

Counts CountBySubsets(const CountJob& job);
Counts CountPieces(const CountJob& job, const Pieces& pieces);  // Some of them: it may be negative.
inline constexpr Vertex kMostSubsetVertices = 40;

Counts CountByMemo(const CountJob& job);
inline constexpr Vertex kMostMemoVertices = 1024;

Counts CountByWalking(const CountJob& job);

}  // namespace decant
