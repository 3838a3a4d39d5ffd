#include "heuristics/receivers.h"

#include <algorithm>

#include "rules/traits.h"

namespace decant {

Receivers::Receivers(const Model& model, Direction direction)
    : model_(model),
      target_(model.goal),
      jugs_per_move_(model.moves.Has(MoveKind::kPour) ? 2 : 1),
      least_price_(LeastPrice(model)),
      most_water_(kLargestNumber / std::max<int64_t>(RatesOf(model).most.per_unit, 1)),
      fill_(RatesOf(model, {MoveKind::kFill}).least),
      empty_(RatesOf(model, {MoveKind::kEmpty}).least),
      gain_(RatesOf(model, {MoveKind::kFill, MoveKind::kPour}).least),
      lose_(RatesOf(model, {MoveKind::kEmpty, MoveKind::kPour}).least) {
  if (direction == Direction::kForward) return;
  // Undoing a fill loses water, and undoing an empty gains it.
  target_ = Goal(PatternGoal{model.start});
  std::swap(fill_, empty_);
  std::swap(gain_, lose_);
}

Receivers::Bound Receivers::InPartsFrom(const Levels& held) const {
  Bound least{kEndless, kUnbounded};
  for (const Goal::Kind& kind : target_.alternatives()) {
    const auto [effort, for_water] = ToClose(
        std::visit([&](const auto& goal) { return goal.GapFrom(model_.capacities, held); }, kind));
    least = {{std::min(least.effort.cost, effort.cost), std::min(least.effort.moves, effort.moves)},
             std::min(least.for_water, for_water)};
  }
  return least;
}

Receivers::Bound Receivers::ToClose(const Gap& gap) const {
  const int64_t moves =
      std::max({gap.must_gain, gap.must_lose,
                jugs_per_move_ == 2 ? (gap.must_change + 1) / 2 : gap.must_change});
  const int64_t by_price = std::max(
      {moves * least_price_, gap.must_gain * gain_.per_move, gap.must_lose * lose_.per_move});
  const auto charge = [&](int64_t water, const Rate& rate) {
    return std::clamp<int64_t>(water, 0, most_water_) * rate.per_unit;
  };
  const int64_t by_water =
      std::max({charge(gap.deficit, gap.pours_help ? gain_ : fill_),
                charge(gap.surplus, gap.pours_help ? lose_ : empty_), charge(gap.lacking, fill_)});
  return {{by_price + by_water, moves}, by_water};
}

}  // namespace decant
