// What the searches of one puzzle know together: the best plan that any has found, and the highest
// lower bound that any has proved. Those say when the run may stop, and a run that reaches a limit
// still shows them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

// The end of a finished search: a plan, or proof that there is none.
struct [[nodiscard]] Finding {
  static Finding Plan(std::vector<Move> moves, bool optimal) {
    return {.solved = true, .optimal = optimal, .moves = std::move(moves)};
  }
  static Finding None(uint64_t states, bool cut_by_bound) {
    return {.states = states, .cut_by_bound = cut_by_bound};
  }

  Effort EffortBy(const Pricing& pricing) const {
    Effort effort = effort_only.value_or(Effort());
    for (const Move& move : moves) effort = effort + pricing.EffortOf(move);
    return effort;
  }
  int64_t length() const { return effort_only ? effort_only->moves : std::ssize(moves); }

  bool solved = false;
  bool optimal = false;
  std::vector<Move> moves{};
  std::optional<Effort> effort_only{};  // Set where the plan was not wanted and not written out.
  uint64_t states = 0;
  bool cut_by_bound = false;
};

class Incumbent {
 public:
  // `within` is as in SolveOptions. Without it only an optimal plan is good enough.
  Incumbent(const Model& model, std::optional<double> within, Budget& budget);

  // Takes legal moves from the start that reach a goal within max_moves. It cuts them at the first
  // goal and drops their cycles, and keeps the plan if it is the best so far. It ignores a plan
  // that relies on a vessel being full.
  void Offer(const std::vector<Move>& moves);

  // No solution costs less than this.
  void RaiseLowerBound(int64_t cost) {
    if (cost <= lower_bound_) return;
    lower_bound_ = std::min(cost, ceiling_);
    budget_.ShowLowerBound(lower_bound_ * price_of_a_move_.value_or(1));
  }
  // The searches' lower bounds are believed only up to this.
  void set_ceiling(int64_t cost) { ceiling_ = cost; }
  bool IsAtTheCeiling() const { return lower_bound_ >= ceiling_; }

  // For a model that counts moves on behalf of a puzzle whose moves each cost at least this much.
  // The run then shows only what follows for that puzzle.
  void StandInFor(int64_t price_of_a_move) { price_of_a_move_ = price_of_a_move; }

  const std::optional<double>& within() const { return within_; }
  int64_t lower_bound() const { return lower_bound_; }
  Effort effort() const { return effort_; }  // kEndless until there is a plan.

  // Whether a plan of this cost would be within the factor of this lower bound. Without a factor
  // it is false, unless the cost meets the bound and ties in cost are ties in moves.
  bool Accepts(int64_t cost, int64_t lower_bound) const;
  bool IsOptimal(int64_t cost, int64_t lower_bound) const;
  bool IsGoodEnough() const { return effort_ != kEndless && Accepts(effort_.cost, lower_bound_); }

  // What a search returns once IsGoodEnough.
  Finding finding() const;

 private:
  const Model& model_;
  const std::optional<double> within_;
  Budget& budget_;
  std::vector<Move> moves_;
  Effort effort_ = kEndless;
  int64_t lower_bound_ = 0;
  int64_t ceiling_ = kUnbounded;
  std::optional<int64_t> price_of_a_move_;
};

}  // namespace decant
