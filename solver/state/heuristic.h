// A lower bound on the cost, and on the moves, from a state to the goal.
//
// Each bound is 0 at a goal, and no move lowers it by more than that move costs. So it is
// consistent, and by induction along any plan admissible:
// - A move changes at most two jugs (one, without pours), so it mends at most two wrong amounts.
// - Moving m units takes at most m from the jugs' surplus over the goal, and m from their deficit.
//   Where fills (or empties) exist and are free, the deficit (or surplus) bounds nothing.
// - Only fills raise the total, so what the total lacks must be drawn.
// Forbidden states only remove plans, so the bounds still hold with them.
#pragma once

#include <cstdint>

#include "model/model.h"
#include "rules/rules.h"

namespace decant {

Effort LeastEffortToGoal(const Model& model, const Levels& held);

}  // namespace decant
