#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "fmt/format.h"
#include "rules/goal.h"

namespace decant {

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
