// What a move costs. Each move has a rate: a fixed price, and a price for each unit of water that
// it shifts. Every way to state a cost, such as `poured` or `fill=3`, is an abbreviation of such a
// table.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "decant/puzzle.h"
#include "rules/moves.h"

namespace decant {

inline constexpr int64_t kMaxPrice = 1'000'000;

// Throws a Failure with the status kLimit.
[[noreturn]] void ThrowCostOverflow();

// Compared as plans are: by cost, then by moves.
struct Effort {
  friend auto operator<=>(const Effort&, const Effort&) = default;

  // A plan may cost up to kLargestNumber, and so may a bound on the rest of it. A search that goes
  // beyond their sum gives up, so that no cost ever wraps around.
  friend Effort operator+(const Effort& a, const Effort& b) {
    if (a.cost > 2 * kLargestNumber - b.cost) ThrowCostOverflow();
    return {a.cost + b.cost, a.moves + b.moves};
  }

  int64_t cost = 0;
  int64_t moves = 0;
};

inline constexpr Effort kEndless{kUnbounded, kUnbounded};

struct Rate {
  // It fits, since no jug or vessel of a search holds more than kMostInAVessel.
  int64_t CostOf(int64_t amount) const { return per_move + per_unit * amount; }
  std::string Name() const;  // "3", "4/unit" or "3+4/unit"

  friend auto operator<=>(const Rate&, const Rate&) = default;

  int64_t per_move = 0;
  int64_t per_unit = 0;
};

// A table of rates in few words. It is the same however the puzzle spelled them.
struct PriceList {
  // The cost that abbreviates it, if there is one.
  std::optional<Cost> Abbreviation() const;
  // As --cost takes it.
  std::string Name() const;

  std::array<Rate, kMoveKinds.size()> usual{};  // The commonest rate of each kind of move.
  std::vector<std::pair<Flow, Rate>> exceptions{};
};

class Pricing {
 public:
  // Every move costs 1, among any number of jugs.
  Pricing() = default;
  // Throws BadInput.
  Pricing(Cost measure, const std::optional<Prices>& prices, const MoveSet& moves);

  const Rate& RateOf(Flow flow) const {
    return rates_[group_[flow.from] * groups_ + group_[flow.to]];
  }
  Effort EffortOf(const Move& move) const {
    return {RateOf({move.from, move.to}).CostOf(move.amount), 1};
  }

  // Whether the puzzle says that a plan's cost is its number of moves.
  bool IsMoves() const { return is_moves_; }
  PriceList ListFor(const MoveSet& moves) const;

  // The table with change(rate) in place of each rate.
  template <class Change>
  Pricing Map(const Change& change) const {
    Pricing changed = *this;
    for (Rate& rate : changed.rates_) rate = change(rate);
    changed.is_moves_ &= change(Rate{1, 0}) == Rate{1, 0};
    return changed;
  }
  // The same costs, for amounts measured in a larger unit.
  Pricing InUnitsOf(int64_t unit) const;
  // The same costs among some of the jugs, in a new order. One may take the outside's part.
  Pricing Among(std::span<const int> jugs, int outside = kOutside) const;

 private:
  // The table has a row and a column for each group of sides: the jugs that no price names, the
  // outside, and then each jug that is named. So it is small to copy unless the prices need more.
  static constexpr uint8_t kUnnamedJugs = 0;
  static constexpr uint8_t kTheOutside = 1;

  BySide<uint8_t> group_{{kTheOutside}};
  size_t groups_ = 2;
  std::vector<Rate> rates_ = std::vector<Rate>(4, Rate{1, 0});
  bool is_moves_ = true;
};

// A puzzle's cost as it was stated, in the words that --cost takes.
std::string SpellCost(Cost measure, const std::optional<Prices>& prices);

// The entries that set the price of none of these moves, such as "fill=3". Throws BadInput.
std::vector<std::string> IdlePrices(const Prices& prices, const MoveSet& moves);

}  // namespace decant
