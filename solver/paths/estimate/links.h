// The graph with its goals joined into one vertex, and with a link at each end of every pair of
// neighbours.
#pragma once

#include <cstdint>
#include <span>

#include "graph/graph.h"

namespace decant {

struct Link {
  Vertex neighbour;
  uint32_t number;
  uint32_t twin;  // The number of the link at the other end.
  bool leads_out;
  bool leads_in;
};

class Links {
 public:
  Links(const Graph& graph, Budget& budget);
  Links(const Links& other, Budget& budget)
      : links_(other.links_, &budget), ranges_(other.ranges_, &budget) {}

  // One past the graph's vertices. The graph's own goals have no links.
  Vertex goal() const { return static_cast<Vertex>(ranges_.size()) - 1; }
  // Including those that have been dropped.
  size_t size() const { return links_.size(); }

  std::span<const Link> operator[](Vertex vertex) const {
    return {links_.data() + ranges_[vertex].begin, links_.data() + ranges_[vertex].end};
  }

  // Drops the links between this vertex and its neighbours. The others keep their numbers.
  void Isolate(Vertex vertex);

 private:
  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  Vector<Link> links_;
  Vector<Range> ranges_;
};

}  // namespace decant
