// Follows a point through billions of steps of an interval exchange, in logarithmic time.
//
// The line is cut into pieces, and a step moves each piece as a whole. The highest points are taken
// off the line again and again, by letting whatever stepped onto them take their step too (Rauzy's
// induction). That is Euclid's algorithm by subtraction; where a piece steps onto itself, one
// division does many rounds. With pieces [0, 3) + 5 and [3, 8) - 3, the first round leaves [0, 3) +
// 2, of two steps, and [3, 5) - 3.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/numeric/int128.h"
#include "rules/cost.h"
#include "runtime/budget.h"

namespace decant {

// A run that no optimal plan takes may cost more than 64 bits can hold. Here such a cost becomes
// kUnbounded, and is an error only if the best plan has it.
inline Effort CappedSum(const Effort& a, const Effort& b) {
  return {a.cost + std::min(b.cost, kUnbounded - a.cost), a.moves + b.moves};
}

// A step from a point p of [begin, end) goes to p + shift, and costs cost + slope * p. Those two
// may wrap around; only their sum must fit.
struct Piece {
  int64_t begin = 0;
  int64_t end = 0;
  int64_t shift = 0;
  int64_t moves = 0;  // With 0, the piece is where a walk stops.
  absl::uint128 cost = 0;
  absl::uint128 slope = 0;
};

struct Arrival {
  int64_t point = 0;
  Effort effort;
};

// The first stop at or after `point`. The pieces lie in [0, 2^40) and cover all that is stepped on.
// No two points may step to the same one, and none to `point`.
Arrival FollowToAStop(std::vector<Piece> pieces, int64_t point, Meter& meter);

}  // namespace decant
