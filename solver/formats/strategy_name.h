// The one reader of a strategy's name.
#pragma once

#include <string_view>

#include "decant/strategy.h"

namespace decant {

// Reads a name such as "bfs", "astar:sums", "astar:sums:1.5" or "beam:1000", in any letter case.
// Whether those words exist and go together is for the table of strategies to say. Throws BadInput.
StrategyChoice ParseStrategy(std::string_view name);

}  // namespace decant
