// Holds finished tables to the inequalities of potentials.h, since "optimal" rests on them.
#include <algorithm>

#include "base/failure.h"
#include "runtime/simd.h"
#include "search/potentials/potentials.h"

namespace decant {
namespace {

void RequireOfPotentials(bool holds) {
  if (!holds) throw OwnFault("the tables of potentials fail their own check");
}

// Whether no entry of `after` is more than `allowance` above the one of `before`.
bool RisesAtMost(const Potential* before, const Potential* after, int count, Potential allowance) {
  return WithWidestVectors([=] {
    int faults = 0;
    for (int index = 0; index < count; ++index)
      faults |= (before[index] != kNoEntry ? 1 : 0) & (after[index] - before[index] > allowance);
    return faults == 0;
  });
}

}  // namespace

void CheckPotentials(const Model& model, const PotentialScale& scale, const PotentialRows& rows,
                     std::span<const Potential> tables, Budget& budget) {
  const auto entry = [&](int side, int amount) { return tables[rows.Of(side, amount)]; };
  int64_t at_start = 0;
  int64_t highest = 0;
  int64_t lowest = 0;
  for (int side = kOutside; side < model.jugs(); ++side) {
    RequireOfPotentials(entry(side, rows.start(side)) != kNoEntry);
    at_start += entry(side, rows.start(side));
    Potential most = 0;
    for (int amount = 0; amount <= rows.capacity(side); ++amount) {
      RequireOfPotentials(entry(side, kAnyAmount) <= entry(side, amount));
      if (entry(side, amount) != kNoEntry) most = std::max(most, entry(side, amount));
    }
    highest += most;
    lowest += std::min(entry(side, kAnyAmount), 0);
  }
  RequireOfPotentials(at_start == 0 && highest < kDeadEnd && kNoEntry + lowest >= kDeadEnd);

  // Each move leaves some jug empty or full. How much it moved then fixes what that jug held
  // before, and so how much the other side's entry may rise, whatever the other side held.
  Meter meter(budget);
  for (int side = kOutside; side < model.jugs(); ++side) {
    const int capacity = rows.capacity(side);
    for (int change = -capacity; change <= capacity; ++change) {
      const int amount = std::abs(change);
      Potential allowance = kNoEntry;
      for (int jug = 0; jug < model.jugs() && change != 0; ++jug) {
        const Flow flow = change > 0 ? Flow{jug, side} : Flow{side, jug};
        if (jug == side || amount > rows.capacity(jug) || !model.moves.Allows(flow)) continue;
        const int after = change > 0 ? 0 : rows.capacity(jug);
        if (entry(jug, after + change) == kNoEntry) continue;
        const Potential weight = scale.WeightOf(flow, amount);
        const int64_t cost = model.pricing.EffortOf({flow.from, flow.to, amount}).cost;
        RequireOfPotentials(weight * scale.divisor() <= cost * scale.multiplier() &&
                            entry(jug, after) != kNoEntry);
        allowance = std::min(allowance, weight + entry(jug, after + change) - entry(jug, after));
      }
      if (allowance == kNoEntry) continue;
      const Potential* before = &tables[rows.Of(side, std::max(0, -change))];
      RequireOfPotentials(RisesAtMost(before, before + change, capacity + 1 - amount, allowance));
      meter.Tick(1 + capacity / 64);
    }
  }
}

}  // namespace decant
