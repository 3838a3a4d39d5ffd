// A small graph as bit sets of vertices, so that a flood fill can advance a whole frontier at once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "graph/graph.h"
#include "paths/prefixes.h"
#include "runtime/bits.h"

namespace decant {

template <size_t kWords>
struct VertexSet {
  std::array<uint64_t, kWords> words{};

  bool Has(Vertex vertex) const { return ((Word(vertex) >> (vertex % 64)) & 1) != 0; }
  void Add(Vertex vertex) { Word(vertex) |= uint64_t{1} << (vertex % 64); }
  void Remove(Vertex vertex) { Word(vertex) &= ~(uint64_t{1} << (vertex % 64)); }
  bool IsEmpty() const { return *this == VertexSet(); }

  int32_t Count() const {
    int32_t count = 0;
    for (const uint64_t word : words) count += static_cast<int32_t>(CountBits(word));
    return count;
  }

  // The set must not be empty.
  Vertex TakeFirst() {
    size_t index = 0;
    while (index + 1 < kWords && words[index] == 0) ++index;
    const auto vertex = static_cast<Vertex>(index * 64 + std::countr_zero(words[index]));
    words[index] &= words[index] - 1;
    return vertex;
  }

  template <class Visit>
  void ForEach(const Visit& visit) const {
    for (size_t index = 0; index < kWords; ++index) {
      for (uint64_t word = words[index]; word != 0; word &= word - 1) {
        visit(static_cast<Vertex>(index * 64 + std::countr_zero(word)));
      }
    }
  }

  VertexSet& operator|=(const VertexSet& other) {
    for (size_t index = 0; index < kWords; ++index) words[index] |= other.words[index];
    return *this;
  }
  friend VertexSet operator&(VertexSet a, const VertexSet& b) {
    for (size_t index = 0; index < kWords; ++index) a.words[index] &= b.words[index];
    return a;
  }
  friend VertexSet operator-(VertexSet a, const VertexSet& b) {
    for (size_t index = 0; index < kWords; ++index) a.words[index] &= ~b.words[index];
    return a;
  }
  friend bool operator==(const VertexSet& a, const VertexSet& b) {
    uint64_t differences = 0;
    for (size_t index = 0; index < kWords; ++index) differences |= a.words[index] ^ b.words[index];
    return differences == 0;
  }
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const VertexSet& set) {
    return Hash::combine(std::move(hash), set.words);
  }

 private:
  uint64_t& Word(Vertex vertex) { return words[kWords == 1 ? 0 : vertex / 64]; }
  uint64_t Word(Vertex vertex) const { return words[kWords == 1 ? 0 : vertex / 64]; }
};

template <size_t kWords>
class BitGraph {
 public:
  using Set = VertexSet<kWords>;

  explicit BitGraph(const Graph& graph)
      : successors_(graph.size()), within_(graph.max_moves + 1), is_bounded_(graph.IsBounded()) {
    std::vector<Set> predecessors(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
      for (const Vertex next : graph.successors[vertex]) {
        successors_[vertex].Add(next);
        predecessors[next].Add(vertex);
      }
      within_[graph.to_goal[vertex]].Add(vertex);
    }
    for (size_t moves = 1; moves < within_.size(); ++moves) within_[moves] |= within_[moves - 1];
    ahead_ = SetNeighbours(successors_);
    behind_ = SetNeighbours(predecessors);
  }

  const Set& Successors(Vertex vertex) const { return successors_[vertex]; }
  const Set& goals() const { return within_[0]; }

  // The vertices at most this many moves from a goal.
  const Set& Within(int32_t moves) const { return within_[moves]; }

  Set AllBut(Path path) const {
    Set set = within_.back();
    for (const Vertex vertex : path) set.Remove(vertex);
    return set;
  }

  // A subset of `free` that still holds every path from `vertex` to a goal within `moves` moves.
  Set Usable(Vertex vertex, const Set& free, int32_t moves) const {
    Set ahead;
    if (kWords == 1 && !is_bounded_) {
      // Forward from the vertex, then backward from the goals. Each loop takes two steps a round,
      // because a spare step costs less than a mispredicted exit.
      for (Set before = free; before != ahead;) {
        before = (ahead_.Of(ahead) |= successors_[vertex]) & free;
        ahead = (ahead_.Of(before) |= before) & free;
      }
      Set usable = ahead & goals();
      for (Set before; before != usable;) {
        before = (behind_.Of(usable) |= usable) & ahead;
        usable = (behind_.Of(before) |= before) & ahead;
      }
      return usable;
    }
    for (Set frontier = successors_[vertex]; moves-- > 0;) {
      frontier = (frontier & free & within_[moves]) - ahead;
      if (frontier.IsEmpty()) break;
      ahead |= frontier;
      frontier = ahead_.Of(frontier);
    }
    Set usable;
    for (Set frontier = ahead & goals(); !frontier.IsEmpty();) {
      usable |= frontier;
      frontier = (behind_.Of(frontier) & ahead) - usable;
    }
    return usable;
  }

 private:
  // The neighbours of a whole set. In one word that is a lookup for each byte, with no branch.
  class SetNeighbours {
   public:
    SetNeighbours() = default;
    explicit SetNeighbours(const std::vector<Set>& of_each) : table_(of_each) {
      if (!(is_by_byte_ = kWords == 1 && of_each.size() > 16)) return;
      table_.assign((of_each.size() + 7) / 8 * 256, Set());
      for (size_t vertex = 0; vertex < of_each.size(); ++vertex) {
        Set* row = &table_[vertex / 8 * 256];
        const size_t bit = size_t{1} << (vertex % 8);
        for (size_t lower = 0; lower < bit; ++lower)
          (row[bit | lower] = row[lower]) |= of_each[vertex];
      }
    }

    Set Of(const Set& set) const {
      Set all;
      if (is_by_byte_) {
        uint64_t word = set.words[0];
        for (size_t row = 0; row < table_.size(); row += 256, word >>= 8)
          all |= table_[row + (word & 255)];
      } else {
        set.ForEach([&](Vertex vertex) { all |= table_[vertex]; });
      }
      return all;
    }

   private:
    std::vector<Set> table_;
    bool is_by_byte_ = false;
  };

  std::vector<Set> successors_;
  SetNeighbours ahead_;
  SetNeighbours behind_;
  std::vector<Set> within_;
  bool is_bounded_;
};

}  // namespace decant
