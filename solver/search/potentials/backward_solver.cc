#include "search/potentials/backward_solver.h"

#include <algorithm>

#include "base/failure.h"
#include "decant/search.h"
#include "fmt/format.h"
#include "rules/traits.h"

namespace decant {
namespace {

constexpr int64_t kFirstWidth = 4;

// Rounds should each take a few times as long as the last, so that little work is repeated.
constexpr double kLeastGrowth = 2;
constexpr double kMostGrowth = 6;
constexpr double kStepsOfASmallRound = 2000;

StepKind LargestSteps(const BackwardPuzzle& puzzle) {
  return MovesCommute(puzzle.model()) ? StepKind::kPours : StepKind::kSingleMoves;
}

}  // namespace

void TuningShare::Offer(const BackwardMoves& moves, const BackwardLabels& labels) {
  // A turn often saves far more than it takes, so the search waits for only a part of that.
  constexpr double kShareBeforeATurn = 0.15;
  const double before = budget_.steps_spent();
  if (!tuner_.HasChoices() || labels.size() == 0 ||
      before - spent_ < charged_ + kShareBeforeATurn * tuner_.StepsToImprove())
    return;
  const bool has_helped = tuner_.Improve(moves.Sample(labels));
  const double steps = budget_.steps_spent() - before;
  spent_ += steps;
  price_ *= has_helped ? 1.05 : 1.3;
  charged_ += price_ * steps;
}

void SearchToTheEnd(BackwardSearch& search, const WantedPlans& wanted, PotentialsTuner& tuner,
                    Budget& budget) {
  TuningShare tuning(tuner, budget);
  for (search.Begin(wanted); !search.HasEnded(); search.Advance(wanted))
    tuning.Offer(search.moves(), search.labels());
}

BackwardSolver::BackwardSolver(const BackwardPuzzle& puzzle, PotentialsTuner& tuner,
                               Incumbent& incumbent, Budget& budget)
    : puzzle_(puzzle),
      scale_(tuner.potentials().scale()),
      incumbent_(incumbent),
      budget_(budget),
      tuning_(tuner, budget),
      beam_(puzzle, tuner.potentials(), LargestSteps(puzzle), budget),
      search_(puzzle, tuner.potentials(), LargestSteps(puzzle), budget),
      stride_(scale_.CostAtLeast(1 + scale_.typical_weight() / 4)) {}

void BackwardSolver::Advance(std::optional<double> within) {
  const double beam_share = within == kAnyFactor ? 8 : within ? 1 : 0.3;
  if (beam_steps_ < beam_share * search_steps_) return AdvanceBeam(0);
  AdvanceSearch();
  // A round that has just begun has met only states near the goal.
  if (!IsFinished() && 2 * round_steps_ >= last_round_steps_)
    tuning_.Offer(search_.moves(), search_.labels());
}

void BackwardSolver::AdvanceBeamAlone(int64_t width) {
  if (width != 0 && width_ != 0 && beam_.HasEnded()) {
    throw TooLarge(fmt::format(
        "a beam of width {} is too narrow for this puzzle; give a greater width, or none", width));
  }
  AdvanceBeam(width);
  if (!IsFinished()) tuning_.Offer(beam_.moves(), beam_.labels());
}

WantedPlans BackwardSolver::Wanted(int64_t limit) const {
  return {puzzle_.by_moves(),
          puzzle_.by_moves() ? std::min(limit, puzzle_.model().max_moves) : limit,
          puzzle_.FromOriginal(incumbent_.effort())};
}

bool BackwardSolver::IsProved() const {
  return least_cost_ == kUnbounded || least_cost_ > Wanted(kUnbounded).MostCost();
}

Finding BackwardSolver::Conclude() const {
  if (incumbent_.effort() == kEndless) {
    return Finding::None(std::max({search_.labels().size(), beam_.labels().size(), uint32_t{1}}),
                         puzzle_.model().max_moves != kUnbounded);
  }
  Finding finding = incumbent_.finding();
  finding.optimal |= IsProved();
  return finding;
}

void BackwardSolver::NoteMissedCostAtLeast(int64_t cost) {
  least_cost_ = std::max(least_cost_, cost);
  const int64_t bound = std::min(least_cost_, Wanted(kUnbounded).to_beat.cost);
  if (bound != kUnbounded) incumbent_.RaiseLowerBound(puzzle_.RestoreBound(bound));
}

void BackwardSolver::AdvanceBeam(int64_t fixed_width) {
  const double before = budget_.steps_spent();
  if (beam_.HasEnded()) {
    width_ = fixed_width != 0 ? fixed_width : std::max(kFirstWidth, 3 * width_);
    beam_.Begin(Wanted(kUnbounded), width_, /*may_give_up=*/fixed_width == 0);
  } else if (const auto plan = beam_.Advance(Wanted(kUnbounded))) {
    incumbent_.Offer(*plan);
  }
  if (beam_.HasEnded()) {
    NoteMissedCostAtLeast(beam_.least_cost_missed());
  }
  beam_steps_ += budget_.steps_spent() - before;
}

void BackwardSolver::AdvanceSearch() {
  const double before = budget_.steps_spent();
  if (!is_searching_) {
    limit_ = NextLimit();
    round_steps_ = 0;
    steps_allowed_ = kMostGrowth * last_round_steps_ + kStepsOfASmallRound;
    search_.Begin(Wanted(limit_));
  } else if (const auto plan = search_.Advance(Wanted(limit_))) {
    incumbent_.Offer(*plan);
  }
  search_steps_ += budget_.steps_spent() - before;
  round_steps_ += budget_.steps_spent() - before;
  NoteMissedCostAtLeast(std::min(search_.LeastCostLeft(),
                                 limit_ == kUnbounded ? limit_ : limit_ + scale_.cost_unit()));
  is_searching_ = !search_.HasEnded();
  if (!is_searching_ || round_steps_ < steps_allowed_ || limit_ <= least_cost_) return;
  // The limit was set too high, and lets in labels that may never be needed.
  steps_allowed_ *= 2;
  limit_ = least_cost_ + std::min(stride_, (limit_ - least_cost_) / 2);
  limit_ -= limit_ % scale_.cost_unit();
}

int64_t BackwardSolver::NextLimit() {
  const int64_t unit = scale_.cost_unit();
  // The roots alone give a bound, which the tuner may have raised.
  search_.Begin(Wanted(kUnbounded));
  NoteMissedCostAtLeast(search_.LeastCostLeft());
  if (IsProved()) return 0;
  if (limit_ < 0) return least_cost_;
  if (round_steps_ < kLeastGrowth * last_round_steps_)
    stride_ = std::min(2 * stride_, kMaxPrice << 20);
  if (round_steps_ > kMostGrowth * last_round_steps_)
    stride_ = std::max(unit, stride_ / 2 / unit * unit);
  idle_rounds_ = round_steps_ <= 1.05 * last_round_steps_ ? idle_rounds_ + 1 : 0;
  last_round_steps_ = round_steps_;
  // Only a round with no limit can prove that there is no plan.
  if (idle_rounds_ == 4) return kUnbounded;
  const int64_t next = std::max(limit_ + stride_, least_cost_);
  const int64_t enough = LimitThatSuffices();
  return enough - next <= stride_ / 2 ? enough : next;
}

// A round that ends under this limit finishes the run.
int64_t BackwardSolver::LimitThatSuffices() const {
  const int64_t unit = scale_.cost_unit();
  if (incumbent_.effort() == kEndless) return kUnbounded;
  int64_t low = least_cost_ / unit;
  int64_t high = Wanted(kUnbounded).MostCost() / unit;
  while (low < high) {
    const int64_t middle = low + (high - low) / 2;
    if (incumbent_.Accepts(incumbent_.effort().cost, puzzle_.RestoreBound((middle + 1) * unit))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low * unit;
}

}  // namespace decant
