// The goal of a kind whose optimal plan costs most, from one search.
#pragma once

#include <string>

#include "decant/generate.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

struct HardestGoal {
  std::string goal;
  Effort effort;
};

// `kind` is kAny, kTotal or kState. Of goals that cost the same it picks one whose optimal plan has
// the most moves, and of those the least amount, or the lexicographically least state.
HardestGoal FindHardestGoal(const Model& model, GoalKind kind, Budget& budget);

}  // namespace decant
