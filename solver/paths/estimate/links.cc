#include "paths/estimate/links.h"

#include <algorithm>

namespace decant {

Links::Links(const Graph& graph, Budget& budget)
    : links_(&budget), ranges_(size_t{graph.size()} + 1, &budget) {
  struct Pair {
    Vertex from, to;
    bool is_two_way;
  };
  Vector<Pair> pairs(&budget);
  Meter meter(budget);
  for (Vertex from = 0; from < graph.size(); ++from, meter.Tick()) {
    for (const Vertex to : graph.successors[from]) {
      const bool is_two_way = std::ranges::count(graph.successors[to], from) > 0;
      if (is_two_way && to < from) continue;
      pairs.push_back({from, graph.IsGoal(to) ? goal() : to, is_two_way});
      ++ranges_[from].end;
      ++ranges_[pairs.back().to].end;
    }
  }
  uint32_t total = 0;
  for (Range& range : ranges_) {
    const uint32_t degree = range.end;
    range = {total, total};
    total += degree;
  }
  links_.resize(total);
  // A vertex's links of one kind stand together, so that the processor can predict the next kind.
  for (const bool two_way : {false, true}) {
    for (const auto& [from, to, is_two_way] : pairs) {
      if (is_two_way != two_way) continue;
      const uint32_t out = ranges_[from].end++;
      const uint32_t in = ranges_[to].end++;
      links_[out] = {to, out, in, true, is_two_way};
      links_[in] = {from, in, out, is_two_way, true};
    }
  }
}

void Links::Isolate(Vertex vertex) {
  for (const Link& link : (*this)[vertex]) {
    auto& [begin, end] = ranges_[link.neighbour];
    const auto kept = std::remove_if(links_.begin() + begin, links_.begin() + end,
                                     [&](const Link& back) { return back.neighbour == vertex; });
    end = static_cast<uint32_t>(kept - links_.begin());
  }
  ranges_[vertex].end = ranges_[vertex].begin;
}

}  // namespace decant
