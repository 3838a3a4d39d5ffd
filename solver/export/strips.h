// A puzzle as a ground STRIPS task. STRIPS has no numbers and no "or", so there is an action for
// each move and each choice of the amounts that it depends on. Every action is exactly one move, so
// a planner's plan has the puzzle's own length and cost.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

// The task's variables are the jugs, then their total, then the number of moves made. A Pattern
// here has an entry for each, which is kAnyAmount where the variable does not matter.
struct StripsAction {
  Move move;
  Pattern before;  // The precondition.
  Pattern after;   // It differs from `before` in the variables that the move changes.
  // Also in the precondition: this jug does not hold this amount. That avoids forbidden states.
  std::vector<std::pair<int, int64_t>> lacks{};
  bool reaches_goal = false;
};

class StripsTask {
 public:
  // Throws Unsupported if the task would be too large. The meter must outlive the task.
  StripsTask(const Model& model, Meter& meter);

  int total_variable() const { return model_.jugs(); }
  int clock_variable() const { return model_.jugs() + 1; }
  int64_t LargestValue() const;

  const Pattern& start() const { return start_; }

  // The goal, if it is one conjunction. Otherwise this is null, and the goal is a flag that is set
  // by the actions with `reaches_goal`, and cleared by all others.
  const Pattern* ConjunctiveGoal() const;

  // Throws Unsupported if there turn out to be too many.
  void ForEachAction(const std::function<void(const StripsAction&)>& visit) const;

 private:
  std::vector<Pattern> PatternsOf(const NoGoal& goal) const;
  std::vector<Pattern> PatternsOf(const PatternGoal& goal) const;
  std::vector<Pattern> PatternsOf(const AmountsGoal& goal) const;
  std::vector<Pattern> PatternsOf(const TotalGoal& goal) const;
  void AddGoal(Pattern goal);

  std::vector<int> VariablesChangedBy(Flow flow) const;
  // Sets the move and `after` from `before`. Returns whether the move is legal.
  bool MakeMove(Flow flow, StripsAction& action) const;
  std::vector<StripsAction> WithGoalVariants(const StripsAction& action) const;
  std::vector<StripsAction> AvoidingForbidden(const StripsAction& action) const;

  const Model& model_;
  Meter& meter_;
  Pattern start_;
  Pattern largest_;  // The largest value of each variable; kAnyAmount for one that is not used.
  std::vector<Pattern> goals_;
};

}  // namespace decant
