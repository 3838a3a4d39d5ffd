// `dijkstra`, `astar` and `bi-astar`: three settings of search/best_first/label_search.h.
#include "search/best_first/label_search.h"
#include "search/searches.h"

namespace decant {
namespace {

Finding SearchLabels(const SolveJob& job, Ends ends, const Guide* guide, Factor weight = Factor()) {
  return WithSpace(job.model, [&](const auto& space) {
    const Expander expander(
        space, job.sorts_equal_jugs ? EqualJugs(job.model, ends == Ends::kBoth) : JugSets());
    LabelSearch search(expander, ends, guide, job.incumbent, job.budget);
    search.set_tracer(job.tracer);
    const auto keys = search.FindPlan(weight);
    // The start counts, even where the guide rules it out.
    if (keys.empty())
      return Finding::None(std::max<uint64_t>(search.labels(), 1), search.cut_by_bound());
    Finding plan = Finding::Plan(expander.symmetry().MovesAlong(keys, job.budget),
                                 /*optimal=*/weight.IsOne());
    if (plan.EffortBy(job.model.pricing).cost > search.best().cost)
      throw OwnFault("the plan costs more than the search proved");
    return plan;
  });
}

Graph GraphOfOptimalLabels(const GraphJob& job, Ends ends, const Guide* guide) {
  return WithSpace(job.model(), [&](const auto& space) {
    const Expander expander(space);
    LabelSearch search(expander, ends, guide, job.incumbent, job.budget);
    const auto amounts_of = [&](Vertex vertex) {
      return job.puzzle.Restore(space.Unpack(search.KeyOf(vertex)));
    };
    Graph graph = Compact(job.puzzle.original_jugs, job.max_moves, search.FindEveryPlan(),
                          amounts_of, job.budget);
    graph.cut_by_bound = search.cut_by_bound();
    graph.states_searched = std::max<uint64_t>(search.labels(), 1);
    graph.BoundByItsShortestPath();
    return graph;
  });
}

}  // namespace

Finding SolveByDijkstra(const SolveJob& job) { return SearchLabels(job, Ends::kOne, nullptr); }

Finding SolveByAStar(const SolveJob& job) {
  if (job.heuristic == Heuristic::kPotentials && job.own_heuristic == nullptr)
    return SolveByPotentials(job);
  const Guide guide = job.MakeGuide();
  return SearchLabels(job, Ends::kOne, &guide, Factor(job.weight));
}

Finding SolveFromBothEndsByCost(const SolveJob& job) {
  return SearchLabels(job, Ends::kBoth, nullptr);
}

// Under a bound on moves every plan in range is wanted, so the guide only keeps the search in
// range.
Graph BuildGraphByAStar(const GraphJob& job) {
  if (job.heuristic == Heuristic::kPotentials) return BuildGraphByPotentials(job);
  const Guide& guide = job.guides.Get(job.heuristic);
  if (job.optimal) return GraphOfOptimalLabels(job, Ends::kOne, &guide);
  return WithSpace(job.Bounded(), [&]<class Key>(const Space<Key>& space) {
    const auto may_finish = [&](Key key, int64_t moves) {
      return guide.MayFinishIn(space.Unpack(key), moves);
    };
    return BuildFilteredGraph<Key>(job, space, may_finish);
  });
}

Graph BuildOptimalGraphFromBothEnds(const GraphJob& job) {
  return GraphOfOptimalLabels(job, Ends::kBoth, nullptr);
}

}  // namespace decant
