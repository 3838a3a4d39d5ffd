// The heuristic that a search is guided by: receivers, and sums once they are worth their tables.
#pragma once

#include <algorithm>
#include <deque>

#include "decant/search.h"
#include "heuristics/receivers.h"
#include "heuristics/sums.h"
#include "runtime/step_limit.h"

namespace decant {

// The steps that the tables of sums take to build, or kEndlessSteps if they would not fit or help.
double StepsForSums(const Model& model, const Budget& budget);

// What a search needs if the receivers lead it straight to the goal.
inline double StepsForADive(const Model& model) {
  return 4.0 * model.jugs() * model.MostMovesFromAState();
}

class Guide {
 public:
  // Throws Unsupported if sums are asked for and there are too many jugs.
  // A user's own heuristic replaces the choice, and promises nothing.
  Guide(const Model& model, Heuristic choice, Budget& budget, const CostEstimate* own = nullptr);

  // A consistent bound on the cost, and another on the moves, from a state that the start can
  // reach. kEndless at a dead end.
  Effort From(const Levels& held) const;

  // Whether the bound on moves is at most `moves`; sooner than From.
  bool MayFinishIn(const Levels& held, int64_t moves) const;
  // With this many moves left, MayFinishIn has next to nothing to rule out.
  int64_t horizon() const { return horizon_; }

  // Returns search(patience). If the choice was left open, the search first gets this `share` of
  // what the tables would cost, to finish without them.
  template <class Search>
  auto Lead(double share, double patience, const Search& search) {
    if (steps_for_sums_ != kEndlessSteps) {
      try {
        return search(std::min(patience, std::max(StepsForADive(model_), share * steps_for_sums_)));
      } catch (const StepLimitReached&) {
        if (patience < steps_for_sums_) throw;
      }
      AddSums(patience);
    }
    return search(patience);
  }

 private:
  void AddSums(double patience);

  const Model& model_;
  Budget& budget_;
  const CostEstimate* own_;
  Receivers receivers_;
  std::deque<Sums> sums_;  // One for each clause of the goal.
  int64_t least_price_;
  int64_t horizon_;
  double steps_for_sums_ = kEndlessSteps;
};

}  // namespace decant
