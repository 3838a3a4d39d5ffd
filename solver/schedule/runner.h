// Runs the stages of a schedule until one of them answers.
#pragma once

#include <functional>

#include "runtime/budget.h"
#include "schedule/strategy.h"

namespace decant {

struct StageWork {
  // Runs one stage, and returns whether it answered. It may be called on another thread, but only
  // one stage is ever running.
  std::function<bool(const Stage&)> run;
  // Optional. Asked between turns: whether what the stages have found together is an answer.
  std::function<bool()> is_answered{};
};

// Returns the stage that answered, or null if every stage ended or used up its budget without an
// answer. A stage that runs out of room gives way to the others, and that Failure is thrown only
// if none of them answers. Any other exception ends the run. Each stage's work goes into the
// Budget's list of stages.
const Stage* RunSchedule(const Schedule& schedule, Budget& budget, const StageWork& work);

}  // namespace decant
