// A head is the first few moves of a solution. This finds every head of a small graph, and groups
// those that lead to the same Place. The heads of a group have the same completions, which are then
// walked only once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "paths/bit_graph.h"
#include "paths/list/listers.h"

namespace decant {

// All that decides how a partial path can go on.
struct Place {
  Vertex vertex = kStart;
  int32_t left = 0;    // The most moves that it may still make.
  int32_t needed = 0;  // The fewest.
  VertexSet<1> free;   // The vertices that it may still use.

  VertexSet<1> Choices(const BitGraph<1>& bits) const {
    if (left <= 0) return {};
    const VertexSet<1> choices = bits.Successors(vertex) & free & bits.Within(left - 1);
    return needed > 1 ? choices - bits.goals() : choices;
  }

  Place After(Vertex next) const {
    Place place{next, left - 1, std::max(needed - 1, 0), free};
    place.free.Remove(next);
    return place;
  }

  std::pair<uint64_t, uint32_t> Key() const {
    return {free.words[0], (needed * kMostOneWordVertices + vertex) * kMostOneWordVertices + left};
  }
};

// A table's size: `most`, but less for a graph with few subsets of states, where touching the pages
// of a large table would cost more than it saves.
inline uint64_t TableSize(const Graph& graph, uint64_t most) {
  return std::min(most, (uint64_t{1} << std::min<Vertex>(graph.size(), 32)) / 4);
}

// Partial paths, each as the sum of its steps.
using Sums = std::span<const uint64_t>;

class Heads {
 public:
  // Makes them as long as small tables allow. Solutions that end sooner go to the job's tally.
  Heads(const ListJob& job, const BitGraph<1>& bits);

  size_t groups() const { return places_.size(); }
  const Place& PlaceOf(size_t group) const { return places_[group]; }
  Sums SumsOf(size_t group) const {
    return Sums(sums_).subspan(offsets_[group], offsets_[group + 1] - offsets_[group]);
  }

 private:
  bool CanLengthen(uint64_t most_heads) const;
  void Lengthen();

  const ListJob& job_;
  const BitGraph<1>& bits_;
  Vector<Place> places_;
  Vector<uint32_t> offsets_;
  Vector<uint64_t> sums_;
};

}  // namespace decant
