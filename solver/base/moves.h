// Plans as moves and as states. Nothing here checks a move against a puzzle's rules.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string_view>
#include <vector>

#include "decant/puzzle.h"

namespace decant {

// In move order.
enum class MoveKind { kPour, kFill, kEmpty };
inline constexpr std::array kMoveKinds = {MoveKind::kPour, MoveKind::kFill, MoveKind::kEmpty};
inline constexpr std::array<std::string_view, 3> kMoveKindNames = {"pour", "fill", "empty"};

constexpr MoveKind KindOf(int from, int to) {
  return from == kOutside ? MoveKind::kFill : to == kOutside ? MoveKind::kEmpty : MoveKind::kPour;
}

inline std::string_view WordFor(const Move& move) {
  return kMoveKindNames.at(static_cast<size_t>(KindOf(move.from, move.to)));
}

// Whether a plan's cost is its number of moves.
inline bool CountsMoves(const Puzzle& puzzle) {
  return puzzle.cost == Cost::kMoves && puzzle.prices.value_or(Prices()) == Prices();
}

// Whether some rule other than the start and the goal names a jug, and so tells it from the others.
inline bool NamesJugsInRules(const Puzzle& puzzle) {
  const auto names_a_jug = [](const MovePrice& entry) {
    return entry.moves.find(':') != std::string::npos;
  };
  return !puzzle.deny.empty() || !puzzle.forbid.empty() ||
         (puzzle.prices && std::ranges::any_of(puzzle.prices->entries, names_a_jug));
}

template <class Amounts>
constexpr void Apply(const Move& move, Amounts& held) {
  if (move.from != kOutside) held[move.from] -= move.amount;
  if (move.to != kOutside) held[move.to] += move.amount;
}

// The move between two states that are one move apart.
inline Move MoveBetween(std::span<const int64_t> before, std::span<const int64_t> after) {
  Move move;
  for (size_t jug = 0; jug < before.size(); ++jug) {
    if (after[jug] == before[jug]) continue;
    (after[jug] < before[jug] ? move.from : move.to) = static_cast<int>(jug);
    move.amount = std::abs(after[jug] - before[jug]);
  }
  return move;
}

inline std::vector<Move> MovesThrough(std::span<const State> states) {
  std::vector<Move> moves;
  for (size_t step = 1; step < states.size(); ++step)
    moves.push_back(MoveBetween(states[step - 1], states[step]));
  return moves;
}

inline std::vector<State> StatesOf(State start, const std::vector<Move>& moves) {
  std::vector<State> states{start};
  for (const Move& move : moves) {
    Apply(move, start);
    states.push_back(start);
  }
  return states;
}

}  // namespace decant
