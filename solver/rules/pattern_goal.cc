#include <algorithm>

#include "fmt/format.h"
#include "rules/goal.h"

namespace decant {

Goal PatternGoal::Select(const Selection& selection) const {
  const std::optional<Pattern> selected = selection.Of(pattern);
  return selected ? Goal(PatternGoal{*selected}) : Goal();
}

std::optional<std::string> PatternGoal::WhyTooLarge(Capacities capacities) const {
  for (int jug = 0; jug < std::ssize(pattern); ++jug) {
    if (pattern[jug] > capacities[jug])
      return fmt::format("jug {} cannot hold {}", JugName(jug), pattern[jug]);
  }
  return std::nullopt;
}

std::vector<Clause> PatternGoal::Clauses(int jugs) const {
  std::vector<Clause> clauses;
  for (int jug = 0; jug < jugs; ++jug) {
    if (pattern[jug] != kAnyAmount) clauses.push_back({{Only(jug), pattern[jug]}});
  }
  return clauses;
}

std::vector<Pattern> PatternGoal::Cover(Capacities capacities) const {
  if (WhyTooLarge(capacities)) return {};
  return {pattern};
}

WaterRange PatternGoal::Water(Capacities capacities) const {
  WaterRange range{0, 0};
  for (size_t jug = 0; jug < pattern.size(); ++jug) {
    range.least += pattern[jug] == kAnyAmount ? 0 : pattern[jug];
    range.most += pattern[jug] == kAnyAmount ? capacities[jug] : pattern[jug];
  }
  return range;
}

Gap PatternGoal::GapFrom(Capacities capacities, const Levels& held) const {
  Gap gap;
  for (size_t jug = 0; jug < pattern.size(); ++jug) {
    gap.lacking -= held[jug];
    if (pattern[jug] == kAnyAmount) continue;
    // An amount that cannot fit is never reached, and must not overflow the sums.
    const int64_t wanted = std::min(pattern[jug], capacities[jug] + 1);
    gap.must_gain += held[jug] < wanted;
    gap.must_lose += held[jug] > wanted;
    gap.surplus += std::max<int64_t>(0, held[jug] - wanted);
    gap.deficit += std::max<int64_t>(0, wanted - held[jug]);
    gap.lacking += wanted;
  }
  gap.must_change = gap.must_gain + gap.must_lose;
  return gap;
}

}  // namespace decant
