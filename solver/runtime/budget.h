// A Budget holds one run's limits and counters. A Meter is one thread's cheap handle on it.
//
// Work reaches the Budget in two ways, as steps or as a Meter's ticks, and each way does both jobs:
// it checks the limits, and it counts toward the turn of the running search (step_limit.h). So a
// loop that does either can neither outlast a time limit nor keep a rival from its turn.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "decant/run.h"
#include "runtime/memory.h"
#include "runtime/step_limit.h"

namespace decant {

class Budget final : public MemoryAccount {
 public:
  explicit Budget(const Options& options);
  // One of so many equal shares of another's free memory and threads, for RunOnShares. It stops
  // when that one does, and its work counts there too.
  Budget(Budget& whole, int shares);

  // Throws if the time is up, the run was interrupted, or another worker has failed.
  void Check();

  // While it lives, the work of the run counts toward these steps.
  class Turn {
   public:
    Turn(Budget& budget, StepLimit& steps)
        : budget_(budget), before_(std::exchange(budget.steps_, &steps)) {}
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { budget_.steps_ = before_; }

   private:
    Budget& budget_;
    StepLimit* before_;
  };

  // Call it from one thread at a time. Spend on a large piece of work before doing it, so that a
  // search which cannot afford that work does not begin it.
  void Spend(double steps) {
    steps_->Spend(steps);
    if ((unchecked_steps_ += steps) > 4 * static_cast<double>(ticks_between_checks_)) [[unlikely]] {
      unchecked_steps_ = 0;
      Check();
    }
  }
  // For Meter.
  void Tick(uint64_t ticks) {
    if (parallel_sections_ == 0) steps_->Tick(ticks);
    Check();
  }
  uint64_t ticks_between_checks() const { return ticks_between_checks_; }
  // For a puzzle that tests each state against this many goals and forbidden states.
  void CheckMoreOften(size_t patterns) {
    ticks_between_checks_ = 1 + (kMostTicksBetweenChecks - 1) / (1 + patterns / 8);
  }
  // These describe the running search.
  double steps_spent() const { return steps_->spent(); }
  bool HasStepLimit() const { return !steps_->IsEndless(); }

  void AddWork(uint64_t expanded, uint64_t generated) {
    for (Budget* budget = this; budget != nullptr; budget = budget->whole_) {
      budget->expanded_ += expanded;
      budget->generated_ += generated;
    }
  }
  // For the progress line and the result. The searches' own bounds are in their Incumbent.
  void ShowLowerBound(int64_t cost) { lower_bound_.store(cost, std::memory_order_relaxed); }
  void ShowUpperBound(std::optional<int64_t> cost) { upper_bound_ = cost.value_or(-1); }
  void ExpectSolutions(double solutions) { solutions_expected_ = solutions; }
  void AddSolutions(uint64_t solutions) {
    solutions_.fetch_add(solutions, std::memory_order_relaxed);
  }
  Stats stats() const;

  // Counts this work toward the stage of the same name, for Stats::stages.
  void AddStage(const StageStats& work);
  const std::vector<StageStats>& stages() const { return stages_; }

  int threads() const { return threads_; }

  // For workers.h. How much the workers tick depends on their timing, so in a parallel section
  // ticks count toward no turn, and the search must spend for that work itself.
  void BeginParallelSection() { ++parallel_sections_; }
  void EndParallelSection() { --parallel_sections_; }
  // The first makes Check throw on every thread, and returns whether it was first.
  bool HaltWorkers() { return !worker_failed_.exchange(true); }
  void ResumeWorkers() { worker_failed_ = false; }
  void set_threads_refused(int threads) { threads_refused_ = threads; }

 private:
  static constexpr uint64_t kMostTicksBetweenChecks = 8192;

  void CheckLimits();
  double Seconds() const;

  Budget* const whole_ = nullptr;
  const Options options_;
  const int threads_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::atomic<uint64_t> expanded_ = 0;
  std::atomic<uint64_t> generated_ = 0;
  std::atomic<int> threads_refused_ = 0;
  std::atomic<int64_t> lower_bound_ = 0;
  std::atomic<int64_t> upper_bound_ = -1;
  std::atomic<uint64_t> solutions_ = 0;
  double solutions_expected_ = 0;
  std::vector<StageStats> stages_;
  std::atomic<bool> worker_failed_ = false;
  std::mutex progress_mutex_;
  double last_progress_ = 0;
  StepLimit endless_steps_;
  StepLimit* steps_ = &endless_steps_;
  double unchecked_steps_ = 0;
  uint64_t ticks_between_checks_ = kMostTicksBetweenChecks;
  std::atomic<int> parallel_sections_ = 0;
};

class Meter {
 public:
  explicit Meter(Budget& budget)
      : budget_(budget), ticks_between_checks_(budget.ticks_between_checks()) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { budget_.AddWork(expanded_, generated_); }

  void Expanded(uint64_t states = 1) {
    expanded_ += states;
    Tick(states);
  }
  void Generated(uint64_t states = 1) { generated_ += states; }

  // Accounts for work that no counter shows. One tick is a turn of a simple loop.
  void Tick(uint64_t ticks = 1) {
    ticks_ += ticks;
    if (ticks_ >= ticks_between_checks_) [[unlikely]] {
      Flush();
    }
  }

 private:
  void Flush() {
    budget_.AddWork(std::exchange(expanded_, 0), std::exchange(generated_, 0));
    budget_.Tick(std::exchange(ticks_, 0));
  }

  Budget& budget_;
  const uint64_t ticks_between_checks_;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
  uint64_t ticks_ = 0;
};

}  // namespace decant
