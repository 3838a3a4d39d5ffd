// The edge of the library, where failures become results.
#pragma once

#include <functional>

#include "base/failure.h"
#include "decant/run.h"
#include "runtime/budget.h"

namespace decant {

// Runs `job` under the options' limits, and then fills in the outcome's statistics.
void Guard(const Options& options, Outcome& outcome, const std::function<void(Budget&)>& job);

}  // namespace decant
