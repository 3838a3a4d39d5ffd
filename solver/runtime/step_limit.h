// How much work one search may do before `auto` gives another its turn. Work is counted in steps,
// each about 20 ns of one core, and never by the clock, so the same search wins on every run.
#pragma once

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

  // Call it from the search's own thread. Spend on a large piece of work before doing it, so that
  // a search which cannot afford that work does not begin it.
  void Spend(double steps) {
    if ((spent_ += steps) > limit_) [[unlikely]] {
      if (!renew_) throw StepLimitReached();
      limit_ = renew_(spent_);
    }
  }
  double spent() const { return spent_; }
  bool IsEndless() const { return limit_ == kEndlessSteps; }

 private:
  double limit_;
  Renewal renew_;
  double spent_ = 0;
};

}  // namespace decant
