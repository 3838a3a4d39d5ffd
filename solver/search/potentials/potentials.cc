#include "search/potentials/potentials.h"

#include <algorithm>
#include <numeric>

#include "rules/traits.h"

namespace decant {

PotentialScale::PotentialScale(const Model& model) {
  // Finer weights would leave too little of 32 bits for long plans.
  constexpr int64_t kPreferredWeight = 1 << 12;
  constexpr int64_t kMostWeight = kMostRoomForPotentials;
  int64_t largest = 0;
  for (const int64_t capacity : model.capacities) largest = std::max(largest, capacity);
  int64_t dearest = 0;
  model.moves.ForEach([&](Flow flow) {
    const Rate& rate = model.pricing.RateOf(flow);
    cost_unit_ = std::gcd(cost_unit_, std::gcd(rate.per_move, rate.per_unit));
    dearest = std::max(dearest, rate.CostOf(largest));
  });
  divisor_ = cost_unit_ = std::max<int64_t>(cost_unit_, 1);
  while (multiplier_ > 1 && dearest / divisor_ * multiplier_ > kPreferredWeight) multiplier_ /= 2;
  while (dearest / divisor_ > kMostWeight) divisor_ *= 2;

  weights_ = model.pricing.Map([&](Rate rate) {
    return Rate{WeightOf(rate.per_move), WeightOf(rate.per_unit)};
  });
  const int64_t typical_amount = TypicalAmount(model);
  for (const MoveKind kind : kMoveKinds) {
    Potential sum = 0;
    int flows = 0;
    model.moves.ForEach([&](Flow flow) {
      if (flow.kind() != kind) return;
      sum += WeightOf(flow, typical_amount);
      ++flows;
    });
    if (flows > 0) typical_weight_ = std::max(typical_weight_, sum / flows);
  }
}

int64_t PotentialScale::CostAtLeast(Potential potential) const {
  const int64_t step = multiplier_ * cost_unit_;
  return (std::max(potential, 0) * divisor_ + step - 1) / step * cost_unit_;
}

PotentialRows::PotentialRows(const Model& model) : jugs_(model.jugs()) {
  for (int jug = 0; jug < jugs_; ++jug) {
    capacity_[jug] = static_cast<int>(model.capacities[jug]);
    start_[jug] = static_cast<int>(model.start[jug]);
    capacity_[kOutside] += capacity_[jug];
    start_[kOutside] += capacity_[jug] - start_[jug];
  }
  for (int side = kOutside; side < jugs_; ++side) {
    zero_[side] = size_ + 1;
    size_ += capacity_[side] + 2;
  }
  size_ += kMargin;
}

Potentials::Potentials(const Model& model, Budget& budget)
    : scale_(model),
      rows_(model),
      by_lane_(size_t{kLanes} * rows_.size(), &budget),
      by_row_(rows_.size(), &budget) {}

void Potentials::SetLane(int lane, std::span<const Potential> tables) {
  std::ranges::copy(tables, by_lane_.begin() + int64_t{lane} * rows_.size());
  for (int row = 0; row < rows_.size(); ++row) by_row_[row][lane] = tables[row];
}

Potential Potentials::Of(std::span<const int64_t> held) const {
  int64_t outside = 0;
  for (int jug = 0; jug < rows_.jugs(); ++jug) outside += rows_.capacity(jug) - held[jug];
  if (std::ranges::count(held, kAnyAmount) > 0) outside = kAnyAmount;
  Lanes sums = Row(rows_.Of(kOutside, outside));
  for (int jug = 0; jug < rows_.jugs(); ++jug) sums.Add(Row(rows_.Of(jug, held[jug])));
  return std::ranges::max(sums);
}

}  // namespace decant
