// The ways to count solutions. Each lives in its own file and has a row in
// schedule/strategy_table.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "graph/graph.h"
#include "paths/count/counts.h"
#include "paths/count/pieces.h"
#include "paths/prefixes.h"

namespace decant {

struct CountJob {
  const Graph& graph;     // Not empty.
  const Prefixes& roots;  // Only solutions that begin with one of these count.
  bool by_length = false;
  Budget& budget;
  bool has_too_many_to_visit = false;  // Then it gives up, rather than visit each solution.
};

// `layers`, for a graph that has no cycle.
Counts CountWithoutCycles(const CountJob& job);
bool IsAcyclic(const Graph& graph, Budget& budget);
// For each vertex of such a graph, its paths to a goal that the bound on moves allows. Entry k
// counts those that are k moves longer than its shortest. Counts saturate at `most_words`.
Vector<CountTable> CountPathsToGoals(const Graph& graph, size_t most_words, Budget& budget);

// `corridors`, for the whole of a graph that CountHubs accepts.
Counts CountByCorridors(const CountJob& job);
// Nothing unless the graph is made of corridors; see corridor_map.h.
std::optional<size_t> CountHubs(const Graph& graph, Budget& budget);
// Whether it accepts the graph, and `corridors` is then quick.
bool SuitsCorridors(const Graph& graph, Budget& budget);

// `subsets`.
Counts CountBySubsets(const CountJob& job);
// The sum of some of the pieces, which may be negative.
Counts CountPieces(const CountJob& job, const Pieces& pieces);
inline constexpr Vertex kMostSubsetVertices = 40;

// `memo`.
Counts CountByMemo(const CountJob& job);
inline constexpr Vertex kMostMemoVertices = 1024;

// `walk`, for any graph.
Counts CountByWalking(const CountJob& job);

}  // namespace decant
