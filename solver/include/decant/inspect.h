// A puzzle as decant reads it, with its defaults filled in.
#pragma once

#include <string>

#include "decant/puzzle.h"
#include "decant/run.h"
#include "decant/search.h"

namespace decant {

// The status is kSolved for a valid puzzle, whether or not it has a solution, and else kError.
struct Inspection : Outcome {
  State start;
  // In one spelling: "4" is "any:4", and "split:2" of 8 units is "any:4,4". It is "never" for a
  // split that leaves a remainder, and for a puzzle with no goal.
  std::string goal;
  // The same text for every spelling of the puzzle.
  std::string name;
};

// Without `needs_goal`, a puzzle with fills may lack a goal, as it may for Explore.
[[nodiscard]] Inspection Inspect(const Puzzle& puzzle, bool needs_goal = true);

// The JSON object that Merge needs under the key "shard" in each shard's result. The text is empty
// unless the puzzle is valid and the options name a shard.
[[nodiscard]] std::string FormatShardLabel(const Puzzle& puzzle, const ListOptions& options);
[[nodiscard]] std::string FormatShardLabel(const Puzzle& puzzle, const CountOptions& options);

}  // namespace decant
