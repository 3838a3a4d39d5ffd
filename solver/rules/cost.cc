#include "rules/cost.h"

#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant {

Pricing::Pricing(Cost measure, const std::optional<Prices>& prices)
    : measure_(measure), prices_(prices.value_or(Prices())), rates_() {
  if (prices && measure != Cost::kMoves)
    throw BadInput(fmt::format("cost: give prices or {}, not both", NameOf(measure)));
  for (const int64_t price : {prices_.pour, prices_.fill, prices_.empty}) {
    if (price < 0 || price > kMaxPrice)
      throw BadInput(fmt::format("cost: {} is out of range (0 to {})", price, kMaxPrice));
  }
  constexpr Rate kFree;
  constexpr Rate kByWater{.per_unit = 1};
  switch (measure) {
    case Cost::kMoves:
      rates_ = {Rate{prices_.pour}, Rate{prices_.fill}, Rate{prices_.empty}};
      break;
    case Cost::kPoured:
      rates_ = {kByWater, kFree, kFree};
      break;
    case Cost::kDrawn:
      rates_ = {kFree, kByWater, kFree};
      break;
    case Cost::kMoved:
      rates_ = {kByWater, kByWater, kByWater};
  }
}

Pricing Pricing::InUnitsOf(int64_t unit) const {
  Pricing scaled = *this;
  for (Rate& rate : scaled.rates_) rate.per_unit *= unit;
  return scaled;
}

std::string Pricing::Name() const {
  if (prices_ == Prices()) return std::string(NameOf(measure_));
  return fmt::format("pour={},fill={},empty={}", prices_.pour, prices_.fill, prices_.empty);
}

}  // namespace decant
