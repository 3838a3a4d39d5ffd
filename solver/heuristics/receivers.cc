#include "heuristics/receivers.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "rules/traits.h"

namespace decant {
namespace {

Pricing::Rate LeastRate(const Model& model, std::initializer_list<MoveKind> kinds) {
  std::optional<Pricing::Rate> least;
  for (const MoveKind kind : kinds) {
    if (!model.moves.Has(kind)) continue;
    const Pricing::Rate rate = model.pricing.RateOf(kind);
    const Pricing::Rate other = least.value_or(rate);
    least = {std::min(rate.per_move, other.per_move), std::min(rate.per_unit, other.per_unit)};
  }
  return least.value_or(Pricing::Rate());
}

}  // namespace

Receivers::Receivers(const Model& model, Direction direction)
    : model_(model),
      target_(model.goal),
      jugs_per_move_(model.moves.Has(MoveKind::kPour) ? 2 : 1),
      least_price_(LeastPrice(model)),
      fill_(LeastRate(model, {MoveKind::kFill})),
      empty_(LeastRate(model, {MoveKind::kEmpty})),
      gain_(LeastRate(model, {MoveKind::kFill, MoveKind::kPour})),
      lose_(LeastRate(model, {MoveKind::kEmpty, MoveKind::kPour})) {
  if (direction == Direction::kForward) return;
  // Undoing a fill loses water, and undoing an empty gains it.
  target_ = Goal(PatternGoal{model.start});
  std::swap(fill_, empty_);
  std::swap(gain_, lose_);
}

Effort Receivers::From(const Levels& held) const {
  Effort least = kEndless;
  for (const Goal::Kind& kind : target_.alternatives()) {
    const Effort effort = ToClose(
        std::visit([&](const auto& goal) { return goal.GapFrom(model_.capacities, held); }, kind));
    least = {std::min(least.cost, effort.cost), std::min(least.moves, effort.moves)};
  }
  return least;
}

Effort Receivers::ToClose(const Gap& gap) const {
  const int64_t moves =
      std::max({gap.must_gain, gap.must_lose,
                jugs_per_move_ == 2 ? (gap.must_change + 1) / 2 : gap.must_change});
  const int64_t by_price = std::max(
      {moves * least_price_, gap.must_gain * gain_.per_move, gap.must_lose * lose_.per_move});
  const int64_t by_water = std::max({gap.deficit * (gap.pours_help ? gain_ : fill_).per_unit,
                                     gap.surplus * (gap.pours_help ? lose_ : empty_).per_unit,
                                     gap.lacking * fill_.per_unit});
  return {by_price + by_water, moves};
}

}  // namespace decant
