// The goal states that a move can end on, for a backward search to start from.
#pragma once

#include <functional>

#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

// How many states ForEachGoalState tries. It stops counting at ten billion.
double CountGoalCandidates(const Model& model);

// So few take about a millisecond to list.
inline constexpr double kFewGoalStates = 1 << 14;

// May give a state more than once.
void ForEachGoalState(const Model& model, Budget& budget,
                      const std::function<void(const State&)>& visit);

}  // namespace decant
