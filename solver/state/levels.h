// The goal, the forbidden states and the cost, on unpacked amounts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "model/model.h"
#include "text/text.h"

namespace decant {

// Room for any state's amounts, on the stack.
using Levels = std::array<int64_t, kMaxJugs>;

template <class Amounts>
bool Matches(const Pattern& pattern, const Amounts& held) {
  for (size_t jug = 0; jug < pattern.size(); ++jug) {
    if (pattern[jug] != held[jug] && pattern[jug] != kAnyAmount) return false;
  }
  return true;
}

template <class Amounts>
bool MeetsGoal(const Model& model, const Amounts& held) {
  const Goal& goal = model.goal;
  if (goal.kind == Goal::Kind::kNever) return false;
  if (goal.kind == Goal::Kind::kPattern) return Matches(goal.pattern, held);
  int64_t total = 0;
  int64_t matching = 0;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    total += held[jug];
    matching += held[jug] == goal.amount;
  }
  return goal.kind == Goal::Kind::kTotal ? total == goal.amount : matching >= goal.jugs;
}

template <class Amounts>
bool IsForbidden(const Model& model, const Amounts& held) {
  return std::ranges::any_of(model.forbid,
                             [&](const Pattern& pattern) { return Matches(pattern, held); });
}

// Whether some jug is empty or full, as one is after every move.
template <class Amounts>
bool IsOnAFace(const Model& model, const Amounts& held) {
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (held[jug] == 0 || held[jug] == model.capacities[jug]) return true;
  }
  return false;
}

inline int64_t Price(Cost cost, const Move& move) {
  switch (cost) {
    case Cost::kPoured:
      return move.from != kOutside && move.to != kOutside ? move.amount : 0;
    case Cost::kDrawn:
      return move.from == kOutside ? move.amount : 0;
    case Cost::kMoved:
      return move.amount;
    case Cost::kMoves:
      break;
  }
  return 1;
}

}  // namespace decant
