#include "runtime/budget.h"

#include <algorithm>
#include <exception>

#include "base/failure.h"
#include "fmt/format.h"
#include "runtime/machine.h"

namespace decant {
namespace {

constexpr double kSecondsBetweenProgress = 0.25;

// Unwinds the other workers once one has thrown.
struct AnotherWorkerFailed : std::exception {};

}  // namespace

Budget::Budget(const Options& options)
    : MemoryAccount(options.memory_limit),
      options_(options),
      threads_(options.threads > 0 ? options.threads : UsableCores()) {}

Budget::Budget(Budget& whole, int shares)
    : MemoryAccount(whole, shares),
      whole_(&whole),
      options_(),
      threads_(std::max(1, whole.threads_ / shares)) {}

double Budget::Seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Budget::Check() {
  for (Budget* budget = this;; budget = budget->whole_) {
    if (budget->worker_failed_) throw AnotherWorkerFailed();
    if (budget->whole_ == nullptr) return budget->CheckLimits();
  }
}

void Budget::CheckLimits() {
  if (options_.interrupt != nullptr && *options_.interrupt) {
    throw Failure(Status::kLimit, "interrupted", "interrupted");
  }
  if (options_.time_limit <= 0 && !options_.progress) return;
  const double now = Seconds();
  if (options_.time_limit > 0 && now >= options_.time_limit) {
    throw Failure(Status::kLimit, "time",
                  fmt::format("reached the time limit of {:g} s", options_.time_limit));
  }
  if (!options_.progress) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  if (lock && now >= last_progress_ + kSecondsBetweenProgress) {
    last_progress_ = now;
    options_.progress(stats());
  }
}

Stats Budget::stats() const {
  Stats stats{"", expanded_, generated_, peak_bytes(), Seconds(), threads_refused_, lower_bound_};
  if (upper_bound_ >= 0) stats.upper_bound = upper_bound_;
  if (solutions_expected_ > 0 && solutions_ > 0)
    stats.share_done = std::min(1.0, static_cast<double>(solutions_) / solutions_expected_);
  return stats;
}

void Budget::AddStage(const StageStats& work) {
  const auto stage = std::ranges::find(stages_, work.strategy, &StageStats::strategy);
  if (stage == stages_.end()) return stages_.push_back(work);
  stage->expanded += work.expanded;
  stage->generated += work.generated;
  stage->seconds += work.seconds;
  stage->steps += work.steps;
}

}  // namespace decant
