// Plans as moves and as states. Nothing here checks a move against the rules.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "decant/puzzle.h"

namespace decant {

// In move order.
inline constexpr std::array<std::string_view, 3> kMoveWords = {"pour", "fill", "empty"};

inline std::string_view WordFor(const Move& move) {
  return kMoveWords.at(move.from == kOutside ? 1 : move.to == kOutside ? 2 : 0);
}

// Whether a plan's cost is its number of moves.
inline bool CountsMoves(const Puzzle& puzzle) {
  return puzzle.cost == Cost::kMoves && puzzle.prices.value_or(Prices()) == Prices();
}

inline void ShiftWater(const Move& move, State& state) {
  if (move.from != kOutside) state[move.from] -= move.amount;
  if (move.to != kOutside) state[move.to] += move.amount;
}

// Each state must be one move from the one before.
inline std::vector<Move> MovesThrough(std::span<const State> states) {
  std::vector<Move> moves;
  for (size_t step = 1; step < states.size(); ++step) {
    Move& move = moves.emplace_back();
    for (size_t jug = 0; jug < states[step].size(); ++jug) {
      const int64_t gain = states[step][jug] - states[step - 1][jug];
      if (gain == 0) continue;
      (gain < 0 ? move.from : move.to) = static_cast<int>(jug);
      move.amount = gain < 0 ? -gain : gain;
    }
  }
  return moves;
}

}  // namespace decant
