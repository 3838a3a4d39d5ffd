#include "state/goal_states.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "rules/traits.h"

namespace decant {
namespace {

// The states that match a pattern. Where the water in all is known, one jug's amount follows from
// it.
struct GoalFamily {
  Pattern pattern;
  std::vector<int> free{};
  std::optional<int> implied{};
};

std::optional<int64_t> WaterAtTheGoal(const Model& model) {
  if (ConservesWater(model)) return model.StartingWater();
  const auto [least, most] = model.goal.Water(model.capacities);
  return least == most ? std::optional(least) : std::nullopt;
}

int64_t MostIn(const Model& model, int jug) {
  return std::min(model.capacities[jug], CanGainWater(model) ? kUnbounded : model.StartingWater());
}

// A move leaves some jug empty or full, so a pattern that has none is given each in turn.
std::vector<Pattern> OnTheFaces(const Model& model, const Pattern& pattern) {
  if (IsOnAFace(model, pattern)) return {pattern};
  std::vector<Pattern> faces;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (pattern[jug] != kAnyAmount) continue;
    faces.emplace_back(pattern)[jug] = 0;
    if (!model.may_overflow || (model.vessels & Only(jug)) == 0)
      faces.emplace_back(pattern)[jug] = model.capacities[jug];
  }
  return faces;
}

GoalFamily FamilyOf(const Model& model, const Pattern& pattern, bool water_is_known) {
  GoalFamily family{pattern};
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (pattern[jug] == kAnyAmount) family.free.push_back(jug);
  }
  if (!water_is_known || family.free.empty()) return family;
  family.implied =
      *std::ranges::max_element(family.free, {}, [&](int jug) { return model.capacities[jug]; });
  std::erase(family.free, *family.implied);
  return family;
}

// Stops once `visit` returns false. A goal with many alternatives has millions of families, so they
// are never all held at once.
void ForEachFamily(const Model& model, const std::function<bool(const GoalFamily&)>& visit) {
  if (model.goal.WhyTooLarge(model.capacities)) return;
  const bool water_is_known = WaterAtTheGoal(model).has_value();
  for (const Goal::Kind& kind : model.goal.alternatives()) {
    for (const Pattern& cover : Goal(kind).Cover(model.capacities)) {
      for (const Pattern& pattern : OnTheFaces(model, cover)) {
        if (!visit(FamilyOf(model, pattern, water_is_known))) return;
      }
    }
  }
}

}  // namespace

double CountGoalCandidates(const Model& model) {
  // Far more than any search could list.
  constexpr double kTooMany = 1e10;
  double candidates = 0;
  ForEachFamily(model, [&](const GoalFamily& family) {
    double members = 1;
    for (const int jug : family.free) members *= static_cast<double>(MostIn(model, jug) + 1);
    return (candidates += members) < kTooMany;
  });
  return candidates;
}

void ForEachGoalState(const Model& model, Budget& budget,
                      const std::function<void(const State&)>& visit) {
  Meter meter(budget);
  const int64_t water = WaterAtTheGoal(model).value_or(0);
  ForEachFamily(model, [&](const GoalFamily& family) {
    const auto& [pattern, free, implied] = family;
    State held = pattern;
    std::ranges::replace(held, kAnyAmount, 0);
    for (bool is_last = false; !is_last; meter.Tick()) {
      if (implied) held[*implied] -= Sum{AllOf(model.jugs()), water}.Excess(held);
      const bool fits =
          !implied || (held[*implied] >= 0 && held[*implied] <= model.capacities[*implied]);
      if (fits && MeetsGoal(model, held) && !IsForbidden(model, held)) visit(held);
      // Counts like an odometer.
      is_last = std::ranges::all_of(free, [&](int jug) {
        held[jug] = held[jug] == MostIn(model, jug) ? 0 : held[jug] + 1;
        return held[jug] == 0;
      });
    }
    return true;
  });
}

}  // namespace decant
