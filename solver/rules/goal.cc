#include "rules/goal.h"

#include <algorithm>
#include <functional>

#include "fmt/format.h"
#include "base/failure.h"

namespace decant {
namespace {

Goal GoalOfAmounts(std::vector<int64_t> amounts) {
  std::ranges::sort(amounts, std::greater());
  AmountsGoal goal;
  for (const int64_t amount : amounts) {
    if (goal.needs.empty() || goal.needs.back().amount != amount) goal.needs.push_back({amount, 0});
    ++goal.needs.back().jugs;
  }
  return Goal(goal);
}

Goal GoalOfSplit(int64_t parts, int64_t water) {
  if (parts == 0) throw BadInput("goal: split:0 asks for no parts; split into 1 or more");
  if (water % parts == 0) return Goal(AmountsGoal{{{water / parts, parts}}});
  return Goal(NoGoal{fmt::format("{} does not split into {} equal parts", water, parts)});
}

}  // namespace

Goal ParseGoal(const std::string& text, int64_t water) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos) {
    const Pattern pattern = ParsePattern(text, "goal");
    const bool is_lone_amount = pattern.size() == 1 && pattern[0] != kAnyAmount;
    return is_lone_amount ? GoalOfAmounts(pattern) : Goal(PatternGoal{pattern});
  }
  const std::string form = Lower(Trim(text.substr(0, colon)));
  if (form == "any" || form == "total" || form == "split") {
    const std::vector<int64_t> numbers = ParseAmounts(text.substr(colon + 1), "goal");
    if (form == "any") return GoalOfAmounts(numbers);
    if (numbers.size() == 1)
      return form == "total" ? Goal(TotalGoal{numbers[0]}) : GoalOfSplit(numbers[0], water);
  }
  throw BadInput(
      fmt::format("goal: {} is not a state, any:N, any:N,M, total:N or split:K", Quote(text)));
}

std::optional<Pattern> Selection::Of(const Pattern& pattern) const {
  for (size_t jug = 0; jug < pattern.size(); ++jug) {
    if (pattern[jug] == kAnyAmount) continue;
    if (pattern[jug] > capacities[jug] || pattern[jug] % unit != 0) return std::nullopt;
  }
  Pattern selected;
  for (const int jug : jugs)
    selected.push_back(pattern[jug] == kAnyAmount ? kAnyAmount : pattern[jug] / unit);
  return selected;
}

Goal NoGoal::Select(const Selection& /*selection*/) const { return Goal(*this); }

std::string Goal::Name() const {
  return std::visit([](const auto& goal) { return goal.Name(); }, kind_);
}

Goal Goal::Select(const Selection& selection) const {
  return std::visit([&](const auto& goal) { return goal.Select(selection); }, kind_);
}

std::optional<std::string> Goal::WhyTooLarge(Capacities capacities) const {
  return std::visit([&](const auto& goal) { return goal.WhyTooLarge(capacities); }, kind_);
}

std::vector<Clause> Goal::Clauses(int jugs) const {
  return std::visit([&](const auto& goal) { return goal.Clauses(jugs); }, kind_);
}

std::vector<Pattern> Goal::Cover(Capacities capacities) const {
  return std::visit([&](const auto& goal) { return goal.Cover(capacities); }, kind_);
}

WaterRange Goal::Water(Capacities capacities) const {
  return std::visit([&](const auto& goal) { return goal.Water(capacities); }, kind_);
}

Gap Goal::GapFrom(Capacities capacities, const Levels& held) const {
  return std::visit([&](const auto& goal) { return goal.GapFrom(capacities, held); }, kind_);
}

bool Goal::TreatsAlike(int one, int other) const {
  return std::visit([&](const auto& goal) { return goal.TreatsAlike(one, other); }, kind_);
}

}  // namespace decant
