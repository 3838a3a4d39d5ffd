#include "model/vessels.h"

#include <algorithm>
#include <bit>

#include "rules/traits.h"

namespace decant {

int64_t LargestJug(const Model& model) {
  int64_t largest = 0;
  ForEachJug(AllOf(model.jugs()) & ~model.vessels,
             [&](int jug) { largest = std::max(largest, model.capacities[jug]); });
  return largest;
}

int64_t RoomOfGrowingVessels(const Model& model) {
  if (model.vessels == 0 || !CanGainWater(model) || LargestJug(model) == 0) return 0;
  return model.capacities[std::countr_zero(model.vessels)];
}

// The water beyond the start's must be drawn into a jug, and then poured from a jug into a vessel.
Effort EffortToFill(const Model& model, int64_t room) {
  const int64_t water = std::max<int64_t>(0, room - model.StartingWater());
  const int64_t jugfuls = (water + LargestJug(model) - 1) / LargestJug(model);
  Effort effort;
  for (const MoveKind kind : {MoveKind::kFill, MoveKind::kPour}) {
    const Rate rate = RatesOf(model, {kind}).least;
    effort.cost += rate.per_move * jugfuls + rate.per_unit * water;
    effort.moves += jugfuls;
  }
  return effort;
}

int64_t RoomForPlansOf(const Model& model, Effort effort) {
  int64_t too_small = std::max(model.StartingWater(), MostAskedOfAVessel(model));
  int64_t enough = RoomOfGrowingVessels(model);
  while (too_small + 1 < enough) {
    const int64_t middle = too_small + (enough - too_small) / 2;
    (EffortToFill(model, middle) > effort ? enough : too_small) = middle;
  }
  return enough;
}

Model WithVesselsOf(Model model, int64_t room) {
  if (room >= RoomOfGrowingVessels(model)) return model;
  ForEachJug(model.vessels, [&](int jug) { model.capacities[jug] = room; });
  model.may_overflow = false;
  return model;
}

}  // namespace decant
