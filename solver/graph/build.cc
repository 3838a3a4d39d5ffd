#include "graph/build.h"

#include <optional>

#include "graph/label_search.h"
#include "graph/predecessor_graph.h"

namespace decant {
namespace {

template <class Key, class Search>
Graph CompactOf(const GraphJob& job, const Space<Key>& space, const ArcLists& lists,
                const Search& search) {
  const auto amounts_of = [&](Vertex vertex) {
    return job.puzzle.Restore(space.Unpack(search.KeyOf(vertex)));
  };
  Graph graph =
      Compact(job.puzzle.original_jugs, space.model().max_moves, lists, amounts_of, job.budget);
  graph.cut_by_bound = search.cut_by_bound();
  return graph;
}

Graph GraphOfPredecessors(const GraphJob& job, const Model& model, const Guide* guide,
                          bool shortest_only) {
  return WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    std::optional<Lens<Key>> lens;
    if (guide != nullptr) lens.emplace(space, *guide, job.steps, job.budget);
    PredecessorGraph graph(space, lens ? &*lens : nullptr, job.steps, job.budget);
    shortest_only || job.traversal == Traversal::kBreadthFirst
        ? graph.BuildBreadthFirst(shortest_only)
        : graph.BuildDepthFirst();
    lens.reset();
    return CompactOf(job, space, graph.lists(), graph);
  });
}

Graph GraphOfLabels(const GraphJob& job, Ends ends, const Guide* guide) {
  return WithSpace(job.puzzle.model, [&](const auto& space) {
    const Expander expander(space);
    LabelSearch search(expander, ends, guide, job.budget);
    Graph graph = CompactOf(job, space, search.FindEveryPlan(job.steps), search);
    graph.states_searched = std::max<uint64_t>(search.labels(), 1);
    return graph;
  });
}

Graph BoundedByItsPaths(Graph optimal) {
  if (optimal.size() > 0) optimal.max_moves = optimal.to_goal[kStart];
  return optimal;
}

}  // namespace

Graph BuildWholeGraph(const GraphJob& job) {
  return GraphOfPredecessors(job, job.puzzle.model, nullptr, /*shortest_only=*/false);
}

Graph BuildLensGraph(const GraphJob& job, const Guide& guide, int64_t max_moves) {
  Model bounded = job.puzzle.model;
  bounded.max_moves = max_moves;
  return GraphOfPredecessors(job, bounded, &guide, /*shortest_only=*/false);
}

Graph BuildShortestGraph(const GraphJob& job) {
  return BoundedByItsPaths(
      GraphOfPredecessors(job, job.puzzle.model, nullptr, /*shortest_only=*/true));
}

Graph BuildCheapestGraph(const GraphJob& job, const Guide& guide) {
  return BoundedByItsPaths(GraphOfLabels(job, Ends::kOne, &guide));
}

Graph BuildCheapestGraphFromBothEnds(const GraphJob& job) {
  return BoundedByItsPaths(GraphOfLabels(job, Ends::kBoth, nullptr));
}

Vector<int32_t> DistancesByDepthFirst(const Model& model, Budget& budget) {
  return WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    StepLimit endless;
    PredecessorGraph<Key> graph(space, nullptr, endless, budget);
    graph.BuildDepthFirst();
    return DistancesFromStart(graph.lists(), budget);
  });
}

}  // namespace decant
