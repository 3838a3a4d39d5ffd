#include "search/plain/by_cost.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "search/plain/cheapest_first.h"

namespace decant {
namespace {

HardestGoal FindHardestState(const Model& model, Budget& budget) {
  State hardest = model.start;
  Effort most;
  ForEachStateByCost(model, budget, [&](const Levels& held, Effort effort) {
    const auto state = std::span(held).first(model.jugs());
    if (effort > most || std::ranges::lexicographical_compare(state, hardest)) {
      std::ranges::copy(state, hardest.begin());
      most = effort;
    }
    return true;
  });
  return {FormatState(hardest), most};
}

HardestGoal FindHardestAmount(const Model& model, bool is_total, Budget& budget) {
  int64_t largest = is_total ? std::reduce(model.capacities.begin(), model.capacities.end())
                             : std::ranges::max(model.capacities);
  if (!CanGainWater(model)) largest = std::min(largest, model.StartingWater());
  const int64_t possible = largest / CommonUnit(model) + 1;
  HashSet<int64_t> met(&budget);
  int64_t hardest = kUnbounded;
  Effort most;
  ForEachStateByCost(model, budget, [&](const Levels& held, Effort effort) {
    const auto meet = [&](int64_t amount) {
      MakeRoom(met, 1, budget);
      if (!met.insert(amount).second) return;
      hardest = effort > most ? amount : std::min(hardest, amount);
      most = effort;
    };
    const auto state = std::span(held).first(model.jugs());
    if (is_total) {
      meet(std::reduce(state.begin(), state.end()));
    } else {
      std::ranges::for_each(state, meet);
    }
    // With a tap, every amount is usually met long before every state is.
    return std::ssize(met) < possible;
  });
  return {(is_total ? "total:" : "any:") + std::to_string(hardest), most};
}

}  // namespace

void ForEachStateByCost(const Model& model, Budget& budget,
                        const std::function<bool(const Levels&, Effort)>& visit) {
  WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    Meter meter(budget);
    CheapestFirst<Key> labels(model, budget);
    labels.Offer(space.start(), {});
    while (const auto label = labels.Take()) {
      if (label->is_first && !visit(space.Unpack(label->key), label->effort)) return;
      meter.Expanded();
      if (label->effort.moves == model.max_moves) continue;
      space.ForEachMove(label->key, [&](Key next, const Move& move) {
        meter.Generated();
        labels.Offer(next, label->effort + model.pricing.EffortOf(move));
      });
    }
  });
}

HardestGoal FindHardestGoal(const Model& model, GoalKind kind, Budget& budget) {
  return kind == GoalKind::kState ? FindHardestState(model, budget)
                                  : FindHardestAmount(model, kind == GoalKind::kTotal, budget);
}

}  // namespace decant
