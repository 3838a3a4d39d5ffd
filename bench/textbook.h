// The baseline: what a programmer would write first. It makes its own moves, so it knows only the
// plain rules, without `deny`, `forbid` or `inf`. Its memory is calculated from its table's size.
#pragma once

#include "decant/strategy.h"

namespace decant::bench {

// Breadth-first search with vector keys in std::unordered_map, and a recursive walk back from the
// goals.
Trial RunTextbook(const Puzzle& puzzle, const CompareOptions& options);

// The same for `explore`, with each state packed into one word.
Trial ExploreWithPackedKeys(const Puzzle& puzzle, const CompareOptions& options);

}  // namespace decant::bench
