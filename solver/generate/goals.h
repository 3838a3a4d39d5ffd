// Goals for given jugs: at a given distance, or out of reach.
#pragma once

#include <optional>
#include <string>

#include "base/random.h"
#include "decant/generate.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

// A goal that is first met after exactly `length` moves, if a small search finds one.
std::optional<std::string> GoalAtDistance(const Model& model, GoalKind kind, int64_t length,
                                          Random& random, Budget& budget);

// A goal that looks as if it could be met, in multiples of `unit`.
std::string PlausibleGoal(const Model& model, GoalKind kind, int64_t unit, Random& random);

}  // namespace decant
