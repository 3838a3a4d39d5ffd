// How much work one search may do before `auto` gives another its turn. Work is counted in steps,
// each about 20 ns of one core, and never by the clock, so the same search wins on every run.
//
// Two counts are kept. A search spends steps by its own reckoning, which is calibrated. Its Meters
// also tick, in every loop that a time limit can stop. The search is held to the larger count, so
// work that its reckoning forgot or misjudged still ends its turn.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <utility>

namespace decant {

inline constexpr double kEndlessSteps = std::numeric_limits<double>::infinity();

struct StepLimitReached : std::exception {};

class StepLimit {
 public:
  // Given the steps that the search needs in all, waits until it may go on, and returns the new
  // limit. It throws StepLimitReached if the search is no longer wanted.
  using Renewal = std::function<double(double)>;

  explicit StepLimit(double steps = kEndlessSteps, Renewal renew = {})
      : limit_(steps), renew_(std::move(renew)) {}

  void Spend(double steps) { Reach(spent_ += steps); }
  void Tick(uint64_t ticks) { Reach(ticked_ += kStepsPerTick * static_cast<double>(ticks)); }

  double spent() const { return spent_; }
  // The larger count, less what it has asked for and not been given.
  double used() const { return std::min({std::max(spent_, ticked_), limit_, kMostSteps}); }
  bool IsEndless() const { return limit_ == kEndlessSteps; }

 private:
  static constexpr double kMostSteps = 1e18;
  // Low enough that a search which reckons truly is never held to its ticks.
  static constexpr double kStepsPerTick = 0.25;

  void Reach(double steps) {
    if (steps > limit_) [[unlikely]] {
      if (!renew_) throw StepLimitReached();
      limit_ = renew_(steps);
    }
  }

  double limit_;
  Renewal renew_;
  double spent_ = 0;
  double ticked_ = 0;
};

}  // namespace decant
