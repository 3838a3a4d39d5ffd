#include "rules/cost.h"

#include "absl/strings/str_split.h"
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

void ParseCost(std::string_view text, Puzzle& puzzle) {
  puzzle.prices.reset();
  if (text.find('=') == std::string_view::npos) {
    puzzle.cost = ParseName<Cost>(text, "cost");
    return;
  }
  std::array<std::optional<int64_t>, kMoveKinds.size()> prices;
  for (const auto item : absl::StrSplit(std::string(text), ',')) {
    const std::vector<std::string> sides = absl::StrSplit(item, '=');
    if (sides.size() != 2)
      throw BadInput(
          fmt::format("cost: {} is not a price such as fill=3", Quote(std::string(item))));
    const size_t kind = ParseChoice(sides[0], kMoveKindNames, "cost");
    if (prices.at(kind))
      throw BadInput(fmt::format("cost: {} has two prices", kMoveKindNames.at(kind)));
    prices.at(kind) = ParseNumber(sides[1], "cost", 0, kMaxPrice);
  }
  puzzle.cost = Cost::kMoves;
  puzzle.prices = Prices{prices[0].value_or(1), prices[1].value_or(1), prices[2].value_or(1)};
}

}  // namespace decant
