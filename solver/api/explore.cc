#include <algorithm>
#include <numeric>

#include "api/auto.h"
#include "api/engine.h"
#include "api/guard.h"
#include "fmt/format.h"
#include "model/relabeling.h"
#include "runtime/tables.h"

namespace decant {

void RunExplore(const Model& model, const Strategy& strategy, const Options& options,
                Budget& budget, ExploreResult& result) {
  result.stats.strategy = strategy.name;
  const Model reduced = options.shortcuts ? Reduce(model).model : model;
  result.layers =
      RunMethod(strategy, &Strategy::explore, SolveJob{reduced, budget}, result.stats.strategy);
  result.states = std::reduce(result.layers.begin(), result.layers.end());
  result.status = Status::kExplored;
}

TableResult Tabulate(const Puzzle& puzzle, const Options& options,
                     const std::function<void(const State&, int64_t)>& visit) {
  TableResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model = MakeModel(puzzle, GoalUse::kIgnored);
    const Strategy& strategy = FindStrategy(options.strategy, Job::kExplore);
    if (!strategy.IsAuto() && strategy.explore.run != ExploreByBfs)
      throw Unsupported(fmt::format("{} cannot list states or amounts; bfs can", strategy.name));
    result.stats.strategy = "bfs";
    HashMap<int64_t, int64_t> fewest(&budget);
    const std::function<void(const State&, int64_t)> note = [&](const State& state, int64_t moves) {
      MakeRoom(fewest, state.size(), budget);
      for (const int64_t amount : state) fewest.try_emplace(amount, moves);
      if (visit) visit(state, moves);
    };
    result.layers = ExploreByBfs({.model = model, .budget = budget, .visit = &note});
    result.states = std::reduce(result.layers.begin(), result.layers.end());
    budget.Require(static_cast<double>(fewest.size() * sizeof(result.amounts[0])));
    result.amounts.assign(fewest.begin(), fewest.end());
    std::ranges::sort(result.amounts);
    result.status = Status::kExplored;
  });
  return result;
}

ExploreResult Explore(const Puzzle& puzzle, const Options& options) {
  ExploreResult result;
  Guard(options, result, [&](Budget& budget) {
    RunExplore(MakeModel(puzzle, GoalUse::kIgnored), FindStrategy(options.strategy, Job::kExplore),
               options, budget, result);
  });
  return result;
}

}  // namespace decant
