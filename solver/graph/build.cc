#include "graph/build.h"

#include <algorithm>
#include <optional>

#include "graph/label_search.h"
#include "graph/lens.h"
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

// The states that a graph leaves out, since no solution within the bound passes through them.
enum class Pruning { kNone, kByLens, kByGuide };

Graph GraphOfPredecessors(const GraphJob& job, int64_t max_moves, Pruning pruning,
                          const Guide* guide, bool shortest_only = false) {
  Model model = job.puzzle.model;
  model.max_moves = max_moves;
  return WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    std::optional<Lens<Key>> lens;
    typename PredecessorGraph<Key>::Filter filter;
    if (pruning == Pruning::kByLens) {
      lens.emplace(space, *guide, job.budget);
      filter = [&](Key key, int64_t moves) { return lens->MayFinishIn(key, moves); };
    } else if (pruning == Pruning::kByGuide) {
      filter = [&](Key key, int64_t moves) { return guide->MayFinishIn(space.Unpack(key), moves); };
    }
    PredecessorGraph<Key> graph(space, filter, job.budget);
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
    Graph graph = CompactOf(job, space, search.FindEveryPlan(), search);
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
  return GraphOfPredecessors(job, job.puzzle.model.max_moves, Pruning::kNone, nullptr);
}

Graph BuildLensGraph(const GraphJob& job, const Guide& guide, int64_t max_moves) {
  return GraphOfPredecessors(job, max_moves, Pruning::kByLens, &guide);
}

Graph BuildGuidedGraph(const GraphJob& job, const Guide& guide, int64_t max_moves) {
  return GraphOfPredecessors(job, max_moves, Pruning::kByGuide, &guide);
}

Graph BuildShortestGraph(const GraphJob& job) {
  return BoundedByItsPaths(GraphOfPredecessors(job, job.puzzle.model.max_moves, Pruning::kNone,
                                               nullptr, /*shortest_only=*/true));
}

Graph BuildCheapestGraph(const GraphJob& job, const Guide& guide) {
  return BoundedByItsPaths(GraphOfLabels(job, Ends::kOne, &guide));
}

Graph BuildCheapestGraphFromBothEnds(const GraphJob& job) {
  return BoundedByItsPaths(GraphOfLabels(job, Ends::kBoth, nullptr));
}

Vector<int32_t> DistancesByDepthFirst(const Model& model, State* farthest, Budget& budget) {
  return WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    PredecessorGraph<Key> graph(space, nullptr, budget);
    graph.BuildDepthFirst();
    Vector<int32_t> distances = DistancesFromStart(graph.lists(), budget);
    const auto last = static_cast<Vertex>(std::ranges::max_element(distances) - distances.begin());
    if (farthest != nullptr) *farthest = space.StateOf(graph.KeyOf(last));
    return distances;
  });
}

}  // namespace decant
