#include "rules/goal.h"

#include <algorithm>
#include <functional>
#include <set>

#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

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

Goal ParseAlternative(const std::string& text, int64_t water) {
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

}  // namespace

Goal ParseGoal(const std::string& text, int64_t water) {
  const std::vector<std::string> parts = absl::StrSplit(text, '|');
  std::vector<Goal> alternatives;
  for (const std::string& part : parts) {
    if (parts.size() > 1 && Trim(part).empty())
      throw BadInput(fmt::format("goal: {} has nothing on one side of a |", Quote(text)));
    alternatives.push_back(ParseAlternative(part, water));
  }
  return Goal(alternatives);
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

Goal::Goal(const std::vector<Goal>& alternatives) {
  for (const Goal& goal : alternatives) {
    if (goal.As<NoGoal>() != nullptr) continue;
    alternatives_.insert(alternatives_.end(), goal.alternatives_.begin(), goal.alternatives_.end());
  }
  if (alternatives_.empty()) alternatives_ = alternatives.at(0).alternatives_;
}

std::string Goal::Name() const {
  std::set<std::string> names;
  for (const Kind& kind : alternatives_)
    names.insert(std::visit([](const auto& goal) { return goal.Name(); }, kind));
  return fmt::format("{}", fmt::join(names, "|"));
}

Goal Goal::Select(const Selection& selection) const {
  std::vector<Goal> selected;
  const auto select = [&](const auto& goal) {
    return goal.WhyTooLarge(selection.capacities) ? Goal() : goal.Select(selection);
  };
  for (const Kind& kind : alternatives_) selected.push_back(std::visit(select, kind));
  return Goal(selected);
}

std::optional<std::string> Goal::WhyTooLarge(Capacities capacities) const {
  std::optional<std::string> why;
  for (const Kind& kind : alternatives_) {
    why = std::visit([&](const auto& goal) { return goal.WhyTooLarge(capacities); }, kind);
    if (!why) break;
  }
  return why;
}

// Several alternatives give one clause, of every sum that any of them names.
std::vector<Clause> Goal::Clauses(int jugs) const {
  Clause any;
  for (const Kind& kind : alternatives_) {
    std::vector<Clause> clauses =
        std::visit([&](const auto& goal) { return goal.Clauses(jugs); }, kind);
    if (alternatives_.size() == 1 || clauses.empty()) return clauses;
    for (const Clause& clause : clauses) any.insert(any.end(), clause.begin(), clause.end());
  }
  return {any};
}

std::vector<Pattern> Goal::Cover(Capacities capacities) const {
  std::vector<Pattern> patterns;
  for (const Kind& kind : alternatives_) {
    std::ranges::move(std::visit([&](const auto& goal) { return goal.Cover(capacities); }, kind),
                      std::back_inserter(patterns));
  }
  return patterns;
}

WaterRange Goal::Water(Capacities capacities) const {
  WaterRange hull{kUnbounded, 0};
  const auto widen = [&](const auto& goal) {
    if (goal.WhyTooLarge(capacities)) return;
    const auto [least, most] = goal.Water(capacities);
    hull = {std::min(hull.least, least), std::max(hull.most, most)};
  };
  for (const Kind& kind : alternatives_) std::visit(widen, kind);
  return hull;
}

bool Goal::TreatsAlike(int one, int other) const {
  return std::ranges::all_of(alternatives_, [&](const Kind& kind) {
    return std::visit([&](const auto& goal) { return goal.TreatsAlike(one, other); }, kind);
  });
}

}  // namespace decant
