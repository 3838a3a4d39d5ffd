// Solves a puzzle by giving turns to three parts, each in proportion to the steps that it has had:
// - beams of growing width, which find plans;
// - A* under a growing limit on cost, which proves lower bounds and in the end the optimum;
// - the tuner, which improves the tables for the states that those two meet.
// So a puzzle pays for good tables only as it proves hard.
#pragma once

#include <optional>

#include "search/incumbent.h"
#include "search/potentials/backward_search.h"
#include "search/potentials/beam.h"

namespace decant {

// Gives the tuner its turns.
class TuningShare {
 public:
  TuningShare(PotentialsTuner& tuner, Budget& budget)
      : tuner_(tuner), budget_(budget), charged_(budget.steps_spent()) {}

  // Improves the tables for these labels, if the search has done enough work since the last time.
  void Offer(const BackwardMoves& moves, const BackwardLabels& labels);

  double spent() const { return spent_; }

 private:
  PotentialsTuner& tuner_;
  Budget& budget_;
  double spent_ = 0;
  double charged_;    // The next turn comes once the other parts have spent this much.
  double price_ = 1;  // Rises with each turn, since each gains less than the last.
};

// Labels every state that may be part of a wanted plan, and tunes the tables on the way.
void SearchToTheEnd(BackwardSearch& search, const WantedPlans& wanted, PotentialsTuner& tuner,
                    Budget& budget);

class BackwardSolver {
 public:
  // If the puzzle is by moves and its original's cost does not follow moves, then this is of use
  // only until there is a plan.
  BackwardSolver(const BackwardPuzzle& puzzle, PotentialsTuner& tuner, Incumbent& incumbent,
                 Budget& budget);

  // Each of these does a little work. The looser the factor, the more of it goes to the beams.
  void Advance(std::optional<double> within);
  // With a width of 0 the beam grows. A fixed one throws Failure if it proves too narrow.
  void AdvanceBeamAlone(int64_t width);

  // Whether the incumbent is good enough, or there is proved to be no plan.
  bool IsFinished() const { return IsProved() || incumbent_.IsGoodEnough(); }
  Finding Conclude() const;

  // No plan that beats the incumbent costs less.
  int64_t least_cost() const { return least_cost_; }

 private:
  WantedPlans Wanted(int64_t limit) const;
  bool IsProved() const;
  void NoteMissedCostAtLeast(int64_t cost);
  void AdvanceBeam(int64_t fixed_width);
  void AdvanceSearch();
  int64_t NextLimit();
  int64_t LimitThatSuffices() const;

  const BackwardPuzzle& puzzle_;
  const PotentialScale& scale_;
  Incumbent& incumbent_;
  Budget& budget_;
  TuningShare tuning_;

  int64_t least_cost_ = 0;

  Beam beam_;
  int64_t width_ = 0;
  double beam_steps_ = 0;

  BackwardSearch search_;
  double search_steps_ = 0;
  bool is_searching_ = false;
  int64_t limit_ = -1;  // Of the current round, or the last.
  double last_round_steps_ = 0;
  double round_steps_ = 0;
  double steps_allowed_ = 0;  // Before this round's limit is lowered.
  int64_t stride_;            // From one round's limit to the next.
  int idle_rounds_ = 0;       // In a row, that were no larger than the one before.
};

}  // namespace decant
