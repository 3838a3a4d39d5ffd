// Visits states in order of cost, for `explore` and `survey`.
#pragma once

#include <functional>
#include <string>

#include "decant/generate.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

// Gives `visit` each reachable state once, with the effort of an optimal plan to it, in order of
// that effort, for as long as it returns true. The goal is ignored.
void ForEachStateByCost(const Model& model, Budget& budget,
                        const std::function<bool(const Levels&, Effort)>& visit);

struct HardestGoal {
  std::string goal;
  Effort effort;
};

// `kind` is kAny, kTotal or kState. Of goals that cost the same it picks one whose optimal plan has
// the most moves, and of those the least amount, or the lexicographically least state.
HardestGoal FindHardestGoal(const Model& model, GoalKind kind, Budget& budget);

}  // namespace decant
