// Runs strategies on one puzzle and holds them to each other.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "api/strategy_table.h"
#include "decant/search.h"

namespace decant {

struct TrialOptions : SolveOptions {
  bool optimal = false;
  bool by_length = false;
};

// The options' own strategy is ignored, and their limits apply to this trial alone.
Trial RunTrial(const Puzzle& puzzle, Job job, const Strategy& strategy,
               const TrialOptions& options);

// Those that hit a limit or do not apply agree with anything. One that finds its own fault does
// not.
bool Agree(std::span<const Trial> trials);

}  // namespace decant
