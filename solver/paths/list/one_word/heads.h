// The first moves of every solution of a small graph, grouped by the place that they lead to. The
// heads of a group have the same completions, so those are walked once for all of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "paths/bit_graph.h"
#include "paths/list/strategies.h"

namespace decant {

// All that decides how a partial path can go on.
struct Place {
  Vertex vertex = kStart;
  int32_t left = 0;  // Moves.
  VertexSet<1> free;

  VertexSet<1> Choices(const BitGraph<1>& bits) const {
    if (left == 0) return {};
    return bits.Successors(vertex) & free & bits.Within(left - 1);
  }

  Place After(Vertex next) const {
    Place place{next, left - 1, free};
    place.free.Remove(next);
    return place;
  }

  std::pair<uint64_t, uint32_t> Key() const {
    return {free.words[0], vertex * kMostOneWordVertices + left};
  }
};

// A size for a table that is worth its page faults: up to `most`, but less in a graph whose states
// make few sets.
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
