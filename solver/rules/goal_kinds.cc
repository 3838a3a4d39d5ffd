// What each kind of goal answers. goal.h says what the questions mean.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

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

Goal TotalGoal::Select(const Selection& selection) const {
  return amount % selection.unit == 0 ? Goal(TotalGoal{amount / selection.unit}) : Goal();
}

std::optional<std::string> TotalGoal::WhyTooLarge(Capacities capacities) const {
  if (amount <= std::reduce(capacities.begin(), capacities.end())) return std::nullopt;
  return fmt::format("the jugs together cannot hold {}", amount);
}

// The jugs that must gain are at least the fewest whose room could make up the total.
Gap TotalGoal::GapFrom(Capacities capacities, const Levels& held) const {
  const auto jugs = static_cast<int>(capacities.size());
  const int64_t excess = Sum{AllOf(jugs), std::min(amount, kMostInAVessel * kMaxJugs)}.Excess(held);
  Levels reach = held;
  for (int jug = 0; excess < 0 && jug < jugs; ++jug) reach[jug] = capacities[jug] - held[jug];
  std::sort(reach.begin(), reach.begin() + jugs, std::greater());
  int needed = 0;
  for (int64_t left = std::abs(excess); left > 0 && needed < jugs;) left -= reach[needed++];
  return {.must_gain = excess < 0 ? needed : 0,
          .must_lose = excess > 0 ? needed : 0,
          .surplus = std::max<int64_t>(0, excess),
          .deficit = std::max<int64_t>(0, -excess),
          .lacking = -excess,
          .pours_help = false};
}

}  // namespace decant
