// A tail is a path of a few moves that ends at a goal. `join` builds a table of all of them once,
// and completes each longer path, its head, with the tails that start at its end and avoid it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/graph.h"
#include "paths/list/output/output.h"

namespace decant {

// Tails are numbered by their first vertex, then by length, then in move order.
class Tails {
 public:
  // More than this cost more to build than they save.
  static constexpr uint64_t kMost = 300'000;

  // Takes tails of up to half the bound on moves, or as long as `most_tails` and the memory allow.
  // With labels, it also writes out the text of each.
  Tails(const Graph& graph, uint64_t most_tails, const Labels* labels, Budget& budget);

  int32_t longest() const { return longest_; }
  const uint64_t* sums() const { return sums_.data(); }  // Of each tail's steps, for the digest.
  const Labels* text() const { return text_ ? &*text_ : nullptr; }

  // Calls visit for each vertex of a tail, after the first.
  template <class Visit>
  void ForEachVertex(uint32_t tail, const Visit& visit) const {
    for (uint32_t link = links_[link_of_[tail]].rest; link != kEnd; link = links_[link].rest)
      visit(links_[link].vertex);
  }

 private:
  friend class FreeTails;

  static constexpr uint32_t kEnd = UINT32_MAX;
  // A row of bits may be read this far past its end.
  static constexpr size_t kSlackWords = 8;

  // A tail is a vertex and a shorter tail.
  struct Link {
    Vertex vertex;
    uint32_t rest;
    uint64_t sum;
  };

  // A vertex has a row of bits for each other vertex on its tails, which says which of them pass
  // through that. The rows are found by linear probing in a table of the vertex's own, which in a
  // small graph has no collisions. Walks take up to 40% longer with one HashMap for all.
  struct Slot {
    Vertex other = kEnd;
    uint32_t row = 0;
  };
  struct Rows {
    size_t first_slot;
    size_t first_word;
    uint32_t slot_mask;
    uint32_t words_per_row;
  };

  // The other vertex's slot, or an empty one.
  size_t SlotOf(const Rows& rows, Vertex other) const {
    for (Vertex probe = other;; ++probe) {
      const size_t slot = rows.first_slot + (probe & rows.slot_mask);
      // One test for both, since which of them holds cannot be predicted.
      if (std::min(slots_[slot].other ^ other, slots_[slot].other ^ kEnd) == 0) return slot;
    }
  }
  // How many of the vertex's tails have fewer moves than this.
  uint32_t ShorterThan(Vertex vertex, int32_t moves) const {
    return shorter_than_[size_t{vertex} * (longest_ + 2) + std::clamp(moves, 0, longest_ + 1)];
  }
  bool Contains(uint32_t link, Vertex vertex) const;
  bool AddLevel(const Graph& graph, size_t most_links, Meter& meter);
  void Index(const Graph& graph, Budget& budget);
  void Spell(const Labels& labels, Budget& budget);

  int32_t longest_ = 0;
  Vector<Link> links_;
  Vector<Vector<uint32_t>> levels_;  // For each length, where each vertex's links begin.
  Vector<uint32_t> first_;           // The number of each vertex's first tail.
  Vector<uint32_t> shorter_than_;
  Vector<uint32_t> link_of_;
  Vector<uint64_t> sums_;
  Vector<Rows> rows_;
  Vector<Slot> slots_;
  Vector<uint64_t> bits_;
  std::optional<Labels> text_;
};

// One thread's search for the tails that a head can take. It strikes out 64 of them at a time.
class FreeTails {
 public:
  FreeTails(const Tails* tails, Meter& meter) : tails_(tails), meter_(meter) {}

  // Finds the tails that avoid the head and make a solution of one of these lengths.
  void Find(Path head, Lengths lengths);

  // Calls visit with the number of each that was found. Returns whether there was one.
  template <class Visit>
  bool ForEach(const Visit& visit) const {
    uint64_t any = 0;
    uint32_t first = tails_->first_[end_] + first_word_ * 64;
    for (uint64_t free : std::span(free_).first(words_)) {
      for (any |= free; free != 0; free &= free - 1) visit(first + std::countr_zero(free));
      first += 64;
    }
    return any != 0;
  }

  // How many of them make a solution of at most this length, which Find must have included.
  uint64_t CountUpTo(int32_t length) const;

 private:
  const Tails* tails_;
  Meter& meter_;
  Vertex end_ = kStart;  // Of the head.
  int32_t head_moves_ = 0;
  std::vector<const uint64_t*> rows_;
  // A bit for each tail of end_, in `words_` words from `first_word_` on.
  std::vector<uint64_t> free_;
  uint32_t first_word_ = 0;
  size_t words_ = 0;
};

}  // namespace decant
