// What a move costs: for each kind of move, a fixed price and a price for each unit of water.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "decant/puzzle.h"
#include "rules/moves.h"

namespace decant {

inline constexpr int64_t kMaxPrice = 1'000'000;

// Compared as plans are: by cost, then by moves.
struct Effort {
  int64_t cost = 0;
  int64_t moves = 0;

  friend auto operator<=>(const Effort&, const Effort&) = default;
  friend Effort operator+(const Effort& a, const Effort& b) {
    return {a.cost + b.cost, a.moves + b.moves};
  }
};

inline constexpr Effort kEndless{kUnbounded, kUnbounded};

class Pricing {
 public:
  struct Rate {
    int64_t per_move = 0;
    int64_t per_unit = 0;
    friend bool operator==(const Rate&, const Rate&) = default;
  };

  // Throws BadInput.
  explicit Pricing(Cost measure = Cost::kMoves, const std::optional<Prices>& prices = {});

  const Rate& RateOf(MoveKind kind) const { return rates_[static_cast<size_t>(kind)]; }

  Effort EffortOf(const Move& move) const {
    const Rate& rate = RateOf(KindOf(move.from, move.to));
    return {rate.per_move + rate.per_unit * move.amount, 1};
  }

  // The same costs, for amounts measured in a larger unit.
  Pricing InUnitsOf(int64_t unit) const;

  // As the puzzle states them. With a measure of kMoves, each move costs its price.
  Cost measure() const { return measure_; }
  const Prices& prices() const { return prices_; }
  bool IsMoves() const { return measure_ == Cost::kMoves && prices_ == Prices(); }

  // As --cost takes it.
  std::string Name() const;

 private:
  Cost measure_;
  Prices prices_;
  std::array<Rate, kMoveKinds.size()> rates_;
};

}  // namespace decant
