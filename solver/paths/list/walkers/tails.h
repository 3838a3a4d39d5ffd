// Every way to finish within a few moves, from each vertex, for joining onto longer paths.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "graph/graph.h"
#include "paths/list/output/output.h"
#include "runtime/tables.h"

namespace decant {

class Tails {
 public:
  // A row of bits may be read this far past its end.
  static constexpr size_t kSlackWords = 8;

  // A vertex's tails are numbered by length, then move order.
  struct Range {
    uint32_t begin;
    uint32_t end;
  };

  // Takes tails of up to half the bound on moves, or as long as a small table allows.
  Tails(const Graph& graph, uint64_t most_tails, Budget& budget);

  int32_t longest() const { return longest_; }

  Range Between(Vertex vertex, int32_t least, int32_t most) const {
    const uint32_t* counts = &shorter_than_[size_t{vertex} * (longest_ + 2)];
    return {counts[std::clamp(least, 0, longest_ + 1)],
            counts[std::clamp(most + 1, 0, longest_ + 1)]};
  }

  // The sum of the steps of each of the vertex's tails.
  const uint64_t* Sums(Vertex vertex) const { return sums_.data() + first_[vertex]; }

  // All tails, numbered through from each vertex's first.
  uint32_t First(Vertex vertex) const { return first_[vertex]; }
  const uint64_t* AllSums() const { return sums_.data(); }
  Labels Spell(const Labels& labels, Budget& budget) const;

  // A bit for each of the vertex's tails that passes through `other`; null if none does.
  const uint64_t* Through(Vertex vertex, Vertex other) const {
    const auto row = rows_.find(Pair(vertex, other));
    return row == rows_.end() ? nullptr : &bits_[row->second];
  }

  // Calls visit for each vertex of a tail, after the first.
  template <class Visit>
  void ForEachVertex(Vertex vertex, uint32_t tail, const Visit& visit) const {
    for (uint32_t link = links_[link_of_[first_[vertex] + tail]].rest; link != kEnd;
         link = links_[link].rest) {
      visit(links_[link].vertex);
    }
  }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  // A tail is a vertex and a shorter tail.
  struct Link {
    Vertex vertex;
    uint32_t rest;
    uint64_t sum;
  };

  static uint64_t Pair(Vertex vertex, Vertex other) { return (uint64_t{vertex} << 32) | other; }
  bool Contains(uint32_t link, Vertex vertex) const;
  bool AddLevel(const Graph& graph, size_t most_links, Meter& meter);
  void Index(const Graph& graph, Budget& budget);

  int32_t longest_ = 0;
  Vector<Link> links_;
  Vector<Vector<uint32_t>> levels_;  // For each length, where each vertex's links begin.
  Vector<uint32_t> first_;
  Vector<uint32_t> shorter_than_;
  Vector<uint32_t> link_of_;
  Vector<uint64_t> sums_;
  HashMap<uint64_t, size_t> rows_;
  Vector<uint64_t> bits_;
};

}  // namespace decant
