#include "paths/count/pieces.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace decant {

std::vector<Vertex> InnerVertices(const Graph& graph) {
  std::vector<Vertex> inner;
  for (Vertex vertex = kStart + 1; vertex < graph.size(); ++vertex) {
    if (!graph.IsGoal(vertex)) inner.push_back(vertex);
  }
  return inner;
}

// Stored shard results depend on this rule, on the choice of pivots and on the order of dealing.
// Changing any of them needs a new partition number.
bool IsShardedInPieces(const Graph& graph) {
  return graph.size() <= 40 && 2 * static_cast<Vertex>(graph.max_moves) > graph.size() &&
         graph.successors.vertices.size() >= size_t{3} * graph.size();
}

Pieces Pieces::Of(const Graph& graph, int pivots) {
  Pieces pieces{InnerVertices(graph), std::vector<uint32_t>(size_t{1} << pivots)};
  std::ranges::stable_sort(pieces.pivots, std::greater(),
                           [&](Vertex vertex) { return graph.predecessors[vertex].size(); });
  pieces.pivots.resize(pivots);
  std::iota(pieces.subsets.begin(), pieces.subsets.end(), 0);
  std::ranges::stable_sort(pieces.subsets, std::greater(),
                           [](uint32_t subset) { return std::popcount(subset); });
  return pieces;
}

Pieces Pieces::OfShard(const Graph& graph, Shard shard) {
  const auto shards = static_cast<size_t>(shard.count);
  // Several smaller pieces need less memory than one, and even out the shares.
  const size_t pivots = std::bit_width(shards - 1) + (shards < 16 ? 0 : 2);
  const Pieces all =
      Of(graph,
         static_cast<int>(std::min<size_t>({pivots, InnerVertices(graph).size(), kMostPivots})));
  Pieces share{all.pivots, {}};
  for (size_t round = 0; round * shards < all.subsets.size(); ++round) {
    // Dealt there and back, so that large pieces go with small ones.
    const size_t index = round * shards + (round % 2 == 0 ? shard.index - 1 : shards - shard.index);
    if (index < all.subsets.size()) share.subsets.push_back(all.subsets[index]);
  }
  return share;
}

int64_t Pieces::Weight(uint32_t subset, int visits) const {
  const int size = std::popcount(subset);
  int64_t weight = visits < size ? 0 : 1;
  for (int extra = 0; extra < visits - size; ++extra)
    weight = -weight * (std::ssize(pivots) - size - extra) / (extra + 1);
  return weight;
}

}  // namespace decant
