// What shortcuts rely on. A shortcut asks here, and never looks at the rules that decide it, so a
// new rule that breaks one has a single place to say so.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "rules/rules.h"

namespace decant {

inline bool CanGainWater(const Rules& rules) { return rules.moves.Has(MoveKind::kFill); }
inline bool CanLoseWater(const Rules& rules) { return rules.moves.Has(MoveKind::kEmpty); }
inline bool ConservesWater(const Rules& rules) {
  return !CanGainWater(rules) && !CanLoseWater(rules);
}

// Whether two moves on separate jugs can always be made in either order, at the same cost. The
// other order might pass through a forbidden state.
inline bool MovesCommute(const Rules& rules) { return rules.forbid.empty(); }

// Divides every amount in every reachable state. At least 1.
int64_t CommonUnit(const Rules& rules);

// Whether every move costs the same, so that the plans of fewest moves are the optimal ones.
bool CostFollowsMoves(const Rules& rules);

// Each of the two prices at its lowest and at its highest, over the puzzle's moves of these kinds.
// All are 0 if it has none.
struct RateRange {
  Rate least;
  Rate most;
};
RateRange RatesOf(const Rules& rules, std::initializer_list<MoveKind> kinds = {
                                          MoveKind::kPour, MoveKind::kFill, MoveKind::kEmpty});

// A third of an average jug, which is about what a move shifts.
inline int64_t TypicalAmount(const Rules& rules) {
  return std::reduce(rules.capacities.begin(), rules.capacities.end()) /
         std::max(3 * rules.jugs(), 1);
}

// The least that any move costs, apart from its water.
int64_t LeastPrice(const Rules& rules);

// The sets of two or more jugs that can trade places without changing the start, the moves, their
// prices or the forbidden states; and with `in_goal`, the goal.
std::vector<std::vector<int>> InterchangeableJugs(const Rules& rules, bool in_goal);

}  // namespace decant
