#include "search/arithmetic/exchange.h"

#include <algorithm>
#include <cassert>

namespace decant {
namespace {

// Stops step this far down, where nothing takes them further.
constexpr int64_t kBelowTheLine = int64_t{1} << 50;

// `first` and then `second`, for the points of `first`.
Piece Then(Piece first, const Piece& second) {
  first.cost += second.cost + second.slope * first.shift;
  first.slope += second.slope;
  first.moves += second.moves;
  first.shift += second.shift;
  return first;
}

Piece Repeated(Piece piece, int64_t times) {
  const absl::uint128 pairs = absl::uint128(times) * (times - 1) >> 1;
  // Costs are summed modulo 2^128, so this may wrap.
  piece.cost = piece.cost * times + piece.slope * piece.shift * pairs;
  piece.slope *= times;
  piece.moves *= times;
  piece.shift *= times;
  return piece;
}

int64_t Length(const Piece& piece) { return piece.end - piece.begin; }
int64_t Landing(const Piece& piece) { return piece.end + piece.shift; }

// `lands` steps onto the highest points, and `leaves` steps from them.
void TakeOffTheTop(std::vector<Piece>& pieces, Piece& lands, Piece& leaves) {
  const int64_t top = leaves.end;
  if (const int64_t fall = -leaves.shift; fall > 0 && Length(leaves) > 2 * fall) {
    const Piece skip = Repeated(leaves, Length(leaves) / fall - 1);
    for (Piece& other : pieces) {
      if (Landing(other) > top - fall) other = Then(other, skip);
    }
    leaves.end += skip.shift;
  } else if (const int64_t rise = lands.shift; rise > 0 && Length(lands) > 2 * rise) {
    Piece skip = Repeated(lands, Length(lands) / rise - 1);
    for (Piece& other : pieces) {
      if (other.end <= top - rise) continue;
      skip.begin = other.begin - skip.shift;
      skip.end = other.end - skip.shift;
      other = Then(skip, other);
    }
    lands.end -= skip.shift;
  } else if (Length(lands) <= Length(leaves)) {
    lands = Then(lands, leaves);
    leaves.end -= Length(lands);
  } else {
    Piece upper = lands;
    upper.begin = lands.end -= Length(leaves);
    leaves = Then(upper, leaves);
  }
}

}  // namespace

Arrival FollowToAStop(std::vector<Piece> pieces, int64_t point, Meter& meter) {
  for (Piece& piece : pieces) {
    if (piece.moves == 0) piece.shift = -kBelowTheLine;
  }
  // The walk is itself a piece, whose one point lies below the line and so is never taken off.
  pieces.insert(pieces.begin(), {.begin = -1, .end = 0, .shift = point + 1});
  for (; Landing(pieces[0]) > 0; meter.Tick(pieces.size())) {
    Piece& lands = *std::ranges::max_element(pieces, {}, Landing);
    Piece& leaves = *std::ranges::max_element(pieces, {}, &Piece::end);
    assert(Landing(lands) <= leaves.end);
    if (Landing(lands) < leaves.end) {
      // Nothing steps onto the top, nor therefore onto what only the top leads to.
      const auto landing_of_others = [&](const Piece& piece) {
        return &piece == &leaves ? leaves.begin : Landing(piece);
      };
      leaves.end = landing_of_others(*std::ranges::max_element(pieces, {}, landing_of_others));
    } else if (&lands == &leaves) {
      leaves.end = leaves.begin;  // A cycle, which the walk cannot enter.
    } else {
      TakeOffTheTop(pieces, lands, leaves);
    }
    std::erase_if(pieces, [](const Piece& piece) { return Length(piece) == 0; });
  }
  const Piece& walk = pieces[0];
  return {walk.shift - 1 + kBelowTheLine,
          {static_cast<int64_t>(std::min<absl::uint128>(walk.cost - walk.slope, kUnbounded)),
           walk.moves}};
}

}  // namespace decant
