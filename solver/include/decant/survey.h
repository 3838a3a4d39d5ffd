// The hardest puzzle for each choice of capacities. See docs/output.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "decant/generate.h"
#include "decant/puzzle.h"
#include "decant/run.h"

namespace decant {

struct SurveyRow {
  Puzzle puzzle;  // With the goal whose optimal plan costs most.
  int64_t cost = 0;
  int64_t length = 0;
};

struct SurveyOptions : Options {
  std::vector<Range> capacities;   // One for each jug. Both ends are kInfinite for `inf`.
  Puzzle rules;                    // All but the capacities and the goal.
  GoalKind goal = GoalKind::kAny;  // kAny, kTotal or kState.
  std::optional<uint64_t> top;     // Only this many of the hardest, hardest first.
  // Gets every row in order as it is found, even with `top`, for a display of progress.
  std::function<void(const SurveyRow&)> found;
};

// Calls `visit` from one thread at a time, in an order that does not depend on the threads. After a
// limit, the rows cover the first choices, and the message says how many. Success is kExplored.
[[nodiscard]] Outcome Survey(const SurveyOptions& options,
                             const std::function<void(const SurveyRow&)>& visit);

}  // namespace decant
