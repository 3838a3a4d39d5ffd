#include "graph/build.h"

#include "graph/label_search.h"
#include "graph/predecessor_graph.h"
#include "rules/traits.h"

namespace decant {
namespace {

// Every part of an optimal plan is an unbeaten label, or swapping it would give a better plan. So
// the optimal plans are the paths through labels whose efforts differ by exactly one move.
template <class Key>
Graph GraphOfLabels(const Space<Key>& space, Budget& budget) {
  LabelSearch search(space, /*use_heuristic=*/true, budget);
  ArcLists lists(budget);
  for (auto goal = search.NextGoal(); goal; goal = search.NextGoal(search.labels()[*goal].effort)) {
    lists.goals.push_back(*goal);
  }
  const auto& labels = search.labels();
  Graph graph = [&] {
    if (lists.goals.empty()) return Graph(budget);
    lists.last_incoming.assign(labels.size(), kNoArc);
    Meter meter(budget);
    for (Vertex from = 0; from < labels.size(); ++from, meter.Tick()) {
      if (labels[from].beaten || space.IsGoal(labels[from].key)) continue;
      CheckNumbering(0, lists.arcs.size());
      space.ForEachMove(labels[from].key, [&](Key next, const Move& move) {
        const Vertex to = search.Find(next, search.After(labels[from], move));
        if (to == search.kNoLabel) return;
        lists.arcs.push_back({from, to, lists.last_incoming[to]});
        lists.last_incoming[to] = static_cast<uint32_t>(lists.arcs.size() - 1);
      });
    }
    return Compact(
        space.model(), lists, [&](Vertex label) { return space.Unpack(labels[label].key); },
        budget);
  }();
  graph.states_searched = search.states();
  graph.cut_by_bound = search.cut_by_bound();
  return graph;
}

}  // namespace

Graph BuildGraph(const Model& model, Traversal traversal, Budget& budget) {
  return WithSpace(model, [&](const auto& space) {
    PredecessorGraph graph(space, budget);
    if (traversal == Traversal::kBreadthFirst) {
      graph.BuildBreadthFirst(/*shortest_only=*/false);
    } else {
      graph.BuildDepthFirst();
    }
    return graph.ToGraph();
  });
}

Graph BuildOptimalGraph(const Model& model, Budget& budget) {
  Graph optimal = WithSpace(model, [&](const auto& space) {
    if (!CostFollowsMoves(model)) return GraphOfLabels(space, budget);
    PredecessorGraph graph(space, budget);
    graph.BuildBreadthFirst(/*shortest_only=*/true);
    return graph.ToGraph();
  });
  if (optimal.size() > 0) optimal.max_moves = optimal.to_goal[kStart];
  return optimal;
}

}  // namespace decant
