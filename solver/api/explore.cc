#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "api/engine.h"
#include "fmt/format.h"
#include "model/relabeling.h"
#include "rules/traits.h"
#include "runtime/tables.h"
#include "schedule/run_strategy.h"
#include "search/plain/by_cost.h"

namespace decant {
namespace {

// The least cost of each amount and of each total.
class CostTables {
 public:
  explicit CostTables(Budget& budget) : budget_(budget), amounts_(&budget), totals_(&budget) {}

  // States must come cheapest first.
  void Add(std::span<const int64_t> state, int64_t cost) {
    MakeRoom(amounts_, state.size(), budget_);
    for (const int64_t amount : state) amounts_.try_emplace(amount, cost);
    MakeRoom(totals_, 1, budget_);
    totals_.try_emplace(std::reduce(state.begin(), state.end()), cost);
  }

  void CopyTo(TableResult& result) const {
    budget_.Require(
        static_cast<double>((amounts_.size() + totals_.size()) * sizeof(result.amounts[0])));
    result.amounts.assign(amounts_.begin(), amounts_.end());
    result.totals.assign(totals_.begin(), totals_.end());
    std::ranges::sort(result.amounts);
    std::ranges::sort(result.totals);
  }

 private:
  Budget& budget_;
  HashMap<int64_t, int64_t> amounts_;
  HashMap<int64_t, int64_t> totals_;
};

}  // namespace

void RunExplore(const Model& model, const Strategy& strategy, const Options& options,
                Budget& budget, ExploreResult& result) {
  result.stats.strategy = strategy.name;
  const Relabeling reduced = options.shortcuts ? Reduce(model) : Unchanged(model);
  State farthest;
  result.layers =
      RunExploration(strategy, {.model = reduced.model, .budget = budget, .farthest = &farthest},
                     result.stats.strategy);
  Levels held{};
  std::ranges::copy(farthest, held.begin());
  held = reduced.Restore(held);
  result.farthest.assign(held.begin(), held.begin() + model.jugs());
  result.states = std::reduce(result.layers.begin(), result.layers.end());
  result.status = Status::kExplored;
}

TableResult Tabulate(const Puzzle& puzzle, const Options& options,
                     const std::function<void(const State&, int64_t)>& visit) {
  TableResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model = ModelFor(budget, puzzle, GoalUse::kIgnored);
    Options chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kExplore, chosen);
    if (!strategy.IsAuto() && strategy.explore.run != ExploreByBfs)
      throw Unsupported(fmt::format("{} cannot list states or amounts; bfs can", strategy.name));
    result.stats.strategy = "bfs";
    CostTables tables(budget);
    const bool costs_follow_layers = CostFollowsMoves(model);
    const int64_t price = LeastPrice(model);
    int64_t depth = -1;
    const std::function<void(const State&, int64_t)> note = [&](const State& state, int64_t moves) {
      if (std::exchange(depth, moves) < moves || state < result.farthest) result.farthest = state;
      if (costs_follow_layers) tables.Add(state, moves * price);
      if (visit) visit(state, moves);
    };
    result.layers = ExploreByBfs({.model = model, .budget = budget, .visit = &note});
    result.states = std::reduce(result.layers.begin(), result.layers.end());
    if (!costs_follow_layers) {
      ForEachStateByCost(model, budget, [&](const Levels& held, Effort effort) {
        tables.Add(std::span(held).first(model.jugs()), effort.cost);
        return true;
      });
    }
    tables.CopyTo(result);
    result.status = Status::kExplored;
  });
  return result;
}

ExploreResult Explore(const Puzzle& puzzle, const Options& options) {
  ExploreResult result;
  Guard(options, result, [&](Budget& budget) {
    Options chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kExplore, chosen);
    RunExplore(ModelFor(budget, puzzle, GoalUse::kIgnored), strategy, chosen, budget, result);
  });
  return result;
}

}  // namespace decant
