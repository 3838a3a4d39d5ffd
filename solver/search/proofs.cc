#include "search/proofs.h"

#include <algorithm>
#include <vector>

#include "fmt/format.h"
#include "rules/rules.h"
#include "rules/traits.h"

namespace decant {
namespace {

std::optional<Proof> CheckCapacity(const Model& model) {
  if (!model.goal.WhyTooLarge(model.capacities)) return std::nullopt;
  // A vessel's room is no capacity: it stands for the most water that there can be.
  std::vector<int64_t> capacities = model.capacities;
  ForEachJug(model.vessels, [&](int jug) { capacities[jug] = kLargestNumber / kMaxJugs; });
  if (const auto why = model.goal.WhyTooLarge(capacities)) return Proof{"capacity", *why};
  if (CanGainWater(model)) return ProofBySearch(model, 0, /*cut_by_bound=*/true);
  return Proof{
      "too-little-water",
      fmt::format("the goal needs more water than the {} that there is", model.StartingWater())};
}

std::optional<Proof> CheckUnit(const Model& model) {
  if (const auto* none = model.goal.As<NoGoal>()) return Proof{"gcd", none->why};
  const int64_t unit = CommonUnit(model);
  if (unit == 1) return std::nullopt;
  for (const Clause& clause : model.goal.Clauses(model.jugs())) {
    if (std::ranges::any_of(clause, [&](const Sum& sum) { return sum.amount % unit == 0; }))
      continue;
    return Proof{"gcd", fmt::format("every amount is a multiple of {}, and {} is not", unit,
                                    clause[0].amount)};
  }
  return std::nullopt;
}

std::optional<Proof> CheckWater(const Model& model) {
  const auto [least, most] = model.goal.Water(model.capacities);
  const int64_t water = model.StartingWater();
  if (!CanGainWater(model) && least > water) {
    return Proof{"too-little-water",
                 fmt::format("the goal needs {} of water, and there is only {}", least, water)};
  }
  if (!CanLoseWater(model) && most < water) {
    return Proof{"too-much-water",
                 fmt::format("the goal holds at most {} of water, and there is {}", most, water)};
  }
  return std::nullopt;
}

std::optional<Proof> CheckLastMove(const Model& model) {
  std::vector<Pattern> patterns = model.goal.Cover(model.capacities);
  std::erase_if(patterns, [&](const Pattern& pattern) { return IsForbidden(model, pattern); });
  if (patterns.empty()) return Proof{"forbidden", "the goal is a forbidden state"};
  for (const Pattern& wanted : patterns) {
    for (int jug = 0; jug < model.jugs(); ++jug) {
      const int64_t capacity = model.capacities[jug];
      // A jug of capacity 0 is at its bounds, but takes part in no move.
      if (capacity > 0 && (wanted[jug] <= 0 || wanted[jug] == capacity)) return std::nullopt;
    }
  }
  return Proof{"no-jug-empty-or-full",
               "every move leaves some jug empty or full, and the goal has none"};
}

std::optional<Proof> CheckOneAlternative(const Model& model) {
  // The capacity comes first: it keeps the later sums from overflowing.
  for (const auto check : {CheckCapacity, CheckUnit, CheckWater, CheckLastMove}) {
    if (auto proof = check(model)) return proof;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Proof> FindCheapProof(const Model& model) {
  if (MeetsGoal(model, model.start)) return std::nullopt;
  if (model.goal.alternatives().size() == 1) return CheckOneAlternative(model);
  std::optional<Proof> all;
  Model one = model;
  for (const Goal::Kind& kind : model.goal.alternatives()) {
    one.goal = Goal(kind);
    const std::optional<Proof> proof = CheckOneAlternative(one);
    if (!proof) return std::nullopt;
    all = all ? Proof{all->reason, all->message + "; and " + proof->message} : proof;
  }
  return all;
}

Proof ProofBySearch(const Model& model, uint64_t states, bool cut_by_bound) {
  if (cut_by_bound) {
    return {"max-moves", "no plan reaches the goal within " + Plural(model.max_moves, "move")};
  }
  // Only `arithmetic` visits no state.
  if (states == 0) return {"arithmetic", "no state that the jugs can reach is a goal"};
  return {"exhausted",
          fmt::format("searched {}, and none leads to the goal", Plural(states, "state"))};
}

}  // namespace decant
