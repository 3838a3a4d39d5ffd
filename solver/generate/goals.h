// Goals for given jugs: at a given distance, or out of reach.
//
// The breadth-first searches add each successor that they make to the budget's `generated`. Seeds
// depend on that count, since it decides when the generator turns to walks.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/random.h"
#include "decant/generate.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

struct DrawnGoal {
  std::optional<std::string> goal;
  bool is_too_far = false;  // The search gave up at its fixed number of states.
};

// A goal that is first met after exactly `length` moves, drawn from a breadth-first search.
DrawnGoal GoalAtDistance(const Model& model, GoalKind kind, int64_t length, Random& random,
                         Budget& budget);

// A quick proof that more than `count` states are within `length` moves of empty jugs. It takes
// only the puzzle's capacities and kinds of move. False proves nothing.
bool SurelyHasMoreStates(const Puzzle& puzzle, int64_t length, uint64_t count, Budget& budget);

// A quick proof that GoalAtDistance would give up.
bool IsSurelyTooFar(const Puzzle& puzzle, int64_t length, Budget& budget);

// A state whose optimal plan has exactly `length` moves, if a random walk finds one. `length_to`
// gives the length of the optimal plan to a state.
std::optional<std::string> GoalByWalk(const Model& model, int64_t length, Random& random,
                                      Budget& budget,
                                      const std::function<int64_t(const State&)>& length_to);

// A goal that looks as if it could be met, in multiples of `unit`.
std::string PlausibleGoal(const Model& model, GoalKind kind, int64_t unit, Random& random);

}  // namespace decant
