// Partial paths from the start, which divide the solutions among threads and shards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "decant/search.h"
#include "graph/graph.h"

namespace decant {

using Path = std::span<const Vertex>;

inline int32_t MovesOf(Path path) { return static_cast<int32_t>(path.size()) - 1; }

// A range of solution lengths, in moves, with both ends included.
struct Lengths {
  bool Has(int32_t moves) const { return moves >= least && moves <= most; }

  int32_t least;
  int32_t most;
};

// A list of paths in move order. None of them is the beginning of another.
class Prefixes {
 public:
  explicit Prefixes(Budget& budget) : vertices_(&budget), offsets_(1, 0, &budget) {}

  // The one prefix of every solution.
  static Prefixes Whole(Budget& budget);

  size_t size() const { return offsets_.size() - 1; }
  Path operator[](size_t index) const {
    return Path(vertices_).subspan(offsets_[index], offsets_[index + 1] - offsets_[index]);
  }
  size_t vertices() const { return vertices_.size(); }
  bool IsWhole() const { return vertices_.size() == 1; }

  void Add(Path path);

  // Covers the same solutions of up to `most` moves with longer prefixes, a move at a time, until
  // there are `wanted` or too many vertices have been copied.
  Prefixes Split(const Graph& graph, int32_t most, size_t wanted, Budget& budget) const;

  bool AllEndAtGoals(const Graph& graph) const;

 private:
  Vector<Vertex> vertices_;
  Vector<size_t> offsets_;
};

// Subtrees differ so much in size that each thread needs many, to end at about the same time.
inline constexpr size_t kPrefixesPerThread = 64;

// Stored shard results depend on exactly which prefixes these are, so any change needs a new
// partition number.
Prefixes PrefixesOfShard(const Graph& graph, Shard shard, Budget& budget);

}  // namespace decant
