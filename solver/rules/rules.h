// A puzzle's rules, together.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "rules/cost.h"
#include "rules/goal.h"
#include "rules/moves.h"

namespace decant {

struct Rules {
  int jugs() const { return static_cast<int>(capacities.size()); }
  int64_t StartingWater() const { return std::reduce(start.begin(), start.end()); }
  int MostMovesFromAState() const { return jugs() * (jugs() + 1); }

  std::vector<int64_t> capacities;
  MoveSet moves;
  State start;
  Goal goal;
  std::vector<Pattern> forbid;
  Pricing pricing;
  int64_t max_moves = kUnbounded;

  // The jugs given as `inf`, which are never full. A packed state needs a finite range, so their
  // entries in `capacities` are only the room set aside for them. Without fills that is all the
  // water, and under max_moves all that could be drawn, and then the puzzle is exactly the same.
  JugSet vessels = 0;
  // Whether a vessel could outgrow its room. IsForbidden then gives up on any state that uses all
  // of it, so a search that ends has never depended on the room.
  bool may_overflow = false;
};

// Throws a Failure with the status kLimit.
[[noreturn]] void ThrowVesselOverflow();

template <class Amounts>
bool MeetsGoal(const Rules& rules, const Amounts& held) {
  return rules.goal.IsMet(held, rules.jugs());
}

template <class Amounts>
bool IsForbidden(const Rules& rules, const Amounts& held) {
  ForEachJug(rules.may_overflow ? rules.vessels : 0, [&](int jug) {
    if (held[jug] == rules.capacities[jug]) ThrowVesselOverflow();
  });
  return std::ranges::any_of(rules.forbid,
                             [&](const Pattern& pattern) { return Matches(pattern, held); });
}

// Whether some jug is empty or full, as one is after every move.
template <class Amounts>
bool IsOnAFace(const Rules& rules, const Amounts& held) {
  for (int jug = 0; jug < rules.jugs(); ++jug) {
    if (held[jug] == 0 || held[jug] == rules.capacities[jug]) return true;
  }
  return false;
}

// Calls visit(next, move) for each legal move, in move order. This is the plain version of
// Space::ForEachMove.
template <class Visit>
void ForEachMove(const Rules& rules, const State& state, const Visit& visit) {
  rules.moves.ForEach([&](Flow flow) {
    State next = state;
    const Move move = Play(flow, rules.capacities, next);
    if (move.amount > 0 && !IsForbidden(rules, next)) visit(next, move);
  });
}

}  // namespace decant
