// The ways to count solutions. Each lives in its own file and has a row in api/strategy_table.cc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "boost/multiprecision/cpp_int.hpp"
#include "graph/graph.h"
#include "paths/prefixes.h"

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
};

// Each throws Unsupported for a graph that its neighbour here rules out.
Counts CountWithoutCycles(const CountJob& job);
bool IsAcyclic(const Graph& graph, Budget& budget);

Counts CountByCorridors(const CountJob& job);
bool IsMadeOfCorridors(const Graph& graph, Budget& budget);

Counts CountBySubsets(const CountJob& job);
inline constexpr Vertex kMostSubsetVertices = 40;

Counts CountByMemo(const CountJob& job);
inline constexpr Vertex kMostMemoVertices = 1024;

// For `auto`: gives nothing once the memo has this many entries.
std::optional<Counts> TryCountByMemo(const CountJob& job, uint64_t patience);

Counts CountByWalking(const CountJob& job);

}  // namespace decant
