// The best plan that any search of one run has found. With the Budget's lower bound, which any of
// them may raise, it says when the run may stop. A run that reaches a limit still shows this plan.
#pragma once

#include <optional>
#include <vector>

#include "model/model.h"
#include "runtime/budget.h"
#include "search/strategies.h"

namespace decant {

class Incumbent {
 public:
  // `within` is as in SolveOptions. Without it only an optimal plan is good enough.
  Incumbent(const Model& model, std::optional<double> within, Budget& budget);

  // Takes legal moves from the start that reach a goal within max_moves. It cuts them at the first
  // goal and drops their cycles, and keeps the plan if it is the best so far. It ignores a plan
  // that relies on a vessel being full.
  void Offer(const std::vector<Move>& moves);

  const std::optional<double>& within() const { return within_; }
  Effort effort() const { return effort_; }  // kEndless until there is a plan.

  // Whether a plan of this cost would be within the factor of this lower bound. Without a factor
  // it is false, unless the cost meets the bound and ties in cost are ties in moves.
  bool Accepts(int64_t cost, int64_t lower_bound) const;
  bool IsOptimal(int64_t cost, int64_t lower_bound) const;
  bool IsGoodEnough() const {
    return effort_ != kEndless && Accepts(effort_.cost, budget_.lower_bound());
  }

  // What a search returns once IsGoodEnough.
  Finding finding() const;

 private:
  const Model& model_;
  const std::optional<double> within_;
  Budget& budget_;
  std::vector<Move> moves_;
  Effort effort_ = kEndless;
};

}  // namespace decant
