// `dijkstra`, `astar` and `bi-astar`: three settings of graph/label_search.h.
#include "graph/label_search.h"
#include "search/backward.h"
#include "search/strategies.h"

namespace decant {
namespace {

Finding SearchLabels(const SolveJob& job, Ends ends, const Guide* guide, Factor weight = Factor()) {
  return WithSpace(job.model, [&](const auto& space) {
    const Expander expander(
        space, job.sorts_equal_jugs ? EqualJugs(job.model, ends == Ends::kBoth) : JugSets());
    LabelSearch search(expander, ends, guide, job.budget);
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

}  // namespace

Guide MakeGuide(const SolveJob& job) {
  if (job.own_heuristic != nullptr) return {job.model, *job.own_heuristic, job.budget};
  if (job.heuristic == Heuristic::kPotentials)
    throw Unsupported("the heuristic potentials guides only astar and beam");
  return {
      job.model,
      job.heuristic == Heuristic::kAuto ? DefaultHeuristic(job.model, job.budget) : job.heuristic,
      job.budget};
}

Finding SolveByDijkstra(const SolveJob& job) { return SearchLabels(job, Ends::kOne, nullptr); }

Finding SolveByAStar(const SolveJob& job) {
  if (job.heuristic == Heuristic::kPotentials && job.own_heuristic == nullptr)
    return SolveByPotentials(job);
  const Guide guide = MakeGuide(job);
  return SearchLabels(job, Ends::kOne, &guide, Factor(job.weight));
}

Finding SolveFromBothEndsByCost(const SolveJob& job) {
  return SearchLabels(job, Ends::kBoth, nullptr);
}

}  // namespace decant
