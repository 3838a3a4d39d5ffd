// Seeded puzzles, the same on every platform. See docs/grading.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "decant/puzzle.h"
#include "decant/run.h"

namespace decant {

// Both ends included.
struct Range {
  int64_t least = 0;
  int64_t most = 0;
};

// "4,4,0", "_,4,_", "any:4", "total:4" and "split:2".
enum class GoalKind { kState, kJug, kAny, kTotal, kSplit };

struct GenerateOptions : Options {
  uint64_t seed = 1;
  int64_t cases = 1;
  Range jugs{3, 3};
  Range length{7, 7};               // The moves in an optimal plan.
  std::optional<Range> capacities;  // By default as small as will do.
  std::optional<MoveKinds> moves;   // By default pours, and under 3 jugs a tap too.
  GoalKind goal = GoalKind::kState;
  Cost cost = Cost::kMoves;
  std::optional<Prices> prices;
  double unsolvable = 0;  // The share that has no solution.
  std::vector<Puzzle> exclude;
  // Finds goals of the kind kState by random walks from the first puzzle on, and not only once the
  // breadth-first search has proved too costly. A seed then gives other puzzles.
  bool walk = false;
};

// No two are the same, or the same as one excluded, in any order of the jugs and at any cost. If
// too few can be found it is an error, after those that were.
[[nodiscard]] Outcome Generate(const GenerateOptions& options,
                               const std::function<void(const Puzzle&)>& visit);

}  // namespace decant
