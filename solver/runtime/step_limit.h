// How much work a search may do before `auto` tries another. Work is counted in steps, each about
// one generated state, and never by the clock, so the same search wins on every run.
#pragma once

#include <exception>
#include <limits>

namespace decant {

inline constexpr double kEndlessSteps = std::numeric_limits<double>::infinity();

struct StepLimitReached : std::exception {};

class StepLimit {
 public:
  explicit StepLimit(double steps = kEndlessSteps) : steps_(steps) {}

  void Spend(double steps) {
    if ((spent_ += steps) > steps_) throw StepLimitReached();
  }
  double spent() const { return spent_; }

 private:
  double steps_;
  double spent_ = 0;
};

}  // namespace decant
