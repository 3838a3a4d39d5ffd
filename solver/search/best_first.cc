// `dijkstra`, `astar` and `bi-astar`: three settings of graph/label_search.h.
#include "graph/label_search.h"
#include "search/backward.h"
#include "search/strategies.h"

namespace decant {
namespace {

Finding SearchLabels(const SolveJob& job, Ends ends, const Guide* guide, double steps) {
  return WithSpace(job.model, [&](const auto& space) {
    const Expander expander(
        space, job.sorts_equal_jugs ? EqualJugs(job.model, ends == Ends::kBoth) : JugSets());
    LabelSearch search(expander, ends, guide, job.budget);
    search.set_tracer(job.tracer);
    StepLimit patience(steps);
    const auto keys = search.FindPlan(patience);
    // The start counts, even where the guide rules it out.
    if (keys.empty())
      return Finding::None(std::max<uint64_t>(search.labels(), 1), search.cut_by_bound());
    std::vector<Move> moves = expander.symmetry().MovesAlong(keys, job.budget);
    int64_t cost = 0;
    for (const Move& move : moves) cost += job.model.pricing.EffortOf(move).cost;
    if (cost > search.best().cost) throw OwnFault("the plan costs more than the search proved");
    return Finding::Plan(std::move(moves), /*optimal=*/true);
  });
}

}  // namespace

Finding SolveByDijkstra(const SolveJob& job) {
  return SearchLabels(job, Ends::kOne, nullptr, job.patience);
}

Finding SolveByAStar(const SolveJob& job) {
  if (job.heuristic == Heuristic::kPotentials && job.own_heuristic == nullptr) {
    if (const std::string_view why = UnlessPotentialsApply(job.model); !why.empty())
      throw Unsupported("the heuristic potentials " + std::string(why));
    return SolveByPotentials(job);
  }
  Guide guide(job.model, job.heuristic, job.budget, job.own_heuristic);
  return guide.Lead(kShareBeforeSums, job.patience,
                    [&](double steps) { return SearchLabels(job, Ends::kOne, &guide, steps); });
}

Finding SolveFromBothEndsByCost(const SolveJob& job) {
  return SearchLabels(job, Ends::kBoth, nullptr, job.patience);
}

}  // namespace decant
