#include <algorithm>
#include <utility>

#include "fmt/format.h"
#include "rules/goal.h"

namespace decant {

std::string AmountsGoal::Name() const {
  std::string name;
  for (const Need& need : needs)
    name += fmt::format("{}{}x{}", name.empty() ? "" : "+", need.jugs, need.amount);
  return name;
}

Goal AmountsGoal::Select(const Selection& selection) const {
  const int64_t dropped = std::ssize(selection.capacities) - std::ssize(selection.jugs);
  AmountsGoal selected;
  for (const Need& need : needs) {
    if (need.amount % selection.unit != 0) return Goal();
    const int64_t jugs = need.jugs - (need.amount == 0 ? dropped : 0);
    if (jugs > 0) selected.needs.push_back({need.amount / selection.unit, jugs});
  }
  return Goal(selected);
}

std::optional<std::string> AmountsGoal::WhyTooLarge(Capacities capacities) const {
  int64_t needed = 0;
  for (const Need& need : needs) {
    needed += need.jugs;
    const auto large =
        std::ranges::count_if(capacities, [&](int64_t size) { return size >= need.amount; });
    if (large < needed) {
      return fmt::format("{} can hold {}, and the goal needs {}", Plural(large, "jug"), need.amount,
                         needed);
    }
  }
  return std::nullopt;
}

std::vector<Clause> AmountsGoal::Clauses(int jugs) const {
  std::vector<Clause> clauses;
  for (const Need& need : needs) {
    Clause& clause = clauses.emplace_back();
    for (int jug = 0; jug < jugs; ++jug) clause.push_back({Only(jug), need.amount});
  }
  return clauses;
}

// Places one amount at a time. Stopping early only makes the patterns looser.
std::vector<Pattern> AmountsGoal::Cover(Capacities capacities) const {
  constexpr size_t kMostPatterns = 256;
  if (WhyTooLarge(capacities)) return {};
  std::vector<Pattern> patterns = {Pattern(capacities.size(), kAnyAmount)};
  for (const Need& need : needs) {
    for (int64_t placed = 0; placed < need.jugs && patterns.size() <= kMostPatterns; ++placed) {
      for (const Pattern& pattern : std::exchange(patterns, {})) {
        // Equal amounts are placed from left to right.
        for (size_t jug = pattern.size(); jug-- > 0 && pattern[jug] != need.amount;) {
          if (pattern[jug] == kAnyAmount && capacities[jug] >= need.amount)
            patterns.emplace_back(pattern)[jug] = need.amount;
        }
      }
    }
  }
  return patterns;
}

WaterRange AmountsGoal::Water(Capacities capacities) const {
  int64_t water = 0;
  int64_t jugs = 0;
  for (const Need& need : needs) {
    water += need.amount * need.jugs;
    jugs += need.jugs;
  }
  return {water, jugs == std::ssize(capacities) ? water : kUnbounded};
}

Gap AmountsGoal::GapFrom(Capacities capacities, const Levels& held) const {
  const auto jugs = static_cast<int>(capacities.size());
  Gap gap{.lacking = -Sum{AllOf(jugs), 0}.Excess(held)};
  for (const Need& need : needs) {
    // A need that cannot be met must not overflow the sums.
    const int64_t wanted = std::min<int64_t>(need.jugs, jugs);
    gap.must_change += std::max<int64_t>(0, wanted - need.HeldBy(held, jugs));
    gap.lacking += wanted * std::min(need.amount, kMostInAVessel);
  }
  return gap;
}

}  // namespace decant
