// Divides a count into pieces that add up to it, by inclusion and exclusion.
//
// Take k pivots among the states. The piece for a subset U of them counts the walks that avoid the
// other pivots, use those of U freely, and use any other state at most once. Such a walk with j
// visits to pivots has the weight (-1)^(j-|U|) C(k-|U|, j-|U|). Over all U, a walk's weights sum
// to 1 if it repeats no pivot, and else to 0.
//
// With the pivots A and B, S>A>B>goal is only in the piece {A, B}, with the weight 1. S>A>X>A>goal
// is there too, and also in {A}, with the weight -1. A piece keeps j in place of the set of pivots
// used, so it takes (k + 1) / 2^k of the whole count's time and memory.

#pragma once

#include <cstdint>
#include <vector>

#include "decant/search.h"
#include "graph/graph.h"

namespace decant {

struct Pieces {
  static constexpr int kMostPivots = 20;

  // Every piece for this many pivots, the largest first. The graph must have that many to spare.
  static Pieces Of(const Graph& graph, int pivots);
  // One shard's pieces.
  static Pieces OfShard(const Graph& graph, Shard shard);

  int64_t Weight(uint32_t subset, int visits) const;

  std::vector<Vertex> pivots;
  std::vector<uint32_t> subsets;  // A bit for each pivot.
};

// The states that are neither the start nor a goal.
std::vector<Vertex> InnerVertices(const Graph& graph);

// Whether this graph's count is sharded by pieces, and not by prefixes.
bool IsShardedInPieces(const Graph& graph);

}  // namespace decant
