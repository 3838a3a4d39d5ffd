// A Budget holds one run's limits and counters. A Meter is one thread's cheap handle on it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <vector>

#include "decant/run.h"
#include "runtime/memory.h"

namespace decant {

class Budget final : public MemoryAccount {
 public:
  explicit Budget(const Options& options);

  // Throws if the time is up, the run was interrupted, or another worker has failed.
  void Check();

  void AddWork(uint64_t expanded, uint64_t generated) {
    expanded_ += expanded;
    generated_ += generated;
  }
  // No solution costs less than this. From one thread at a time.
  void RaiseLowerBound(int64_t cost) {
    if (cost > lower_bound_ && trusts_bounds_) lower_bound_.store(cost, std::memory_order_relaxed);
  }
  // Call it before a search of a new puzzle, since a search may stop on the strength of the bounds.
  void ResetBounds(bool trusts_lower_bounds = true) {
    lower_bound_ = 0;
    upper_bound_ = -1;
    trusts_bounds_ = trusts_lower_bounds;
  }
  int64_t lower_bound() const { return lower_bound_; }
  void set_upper_bound(int64_t cost) { upper_bound_ = cost; }  // -1: there is none.
  Stats stats() const;

  // Counts this work toward the stage of the same name, for Stats::stages.
  void AddStage(const StageStats& work);
  const std::vector<StageStats>& stages() const { return stages_; }

  int threads() const { return threads_; }

  // For workers.h. The first makes Check throw on every thread, and returns whether it was first.
  bool HaltWorkers() { return !worker_failed_.exchange(true); }
  void ResumeWorkers() { worker_failed_ = false; }
  void set_threads_refused(int threads) { threads_refused_ = threads; }

 private:
  double Seconds() const;

  const Options options_;
  const int threads_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::atomic<uint64_t> expanded_ = 0;
  std::atomic<uint64_t> generated_ = 0;
  std::atomic<int> threads_refused_ = 0;
  std::atomic<int64_t> lower_bound_ = 0;
  std::atomic<int64_t> upper_bound_ = -1;
  std::vector<StageStats> stages_;
  std::atomic<bool> worker_failed_ = false;
  std::mutex progress_mutex_;
  double last_progress_ = 0;
  bool trusts_bounds_ = true;
};

class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(budget) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { budget_.AddWork(expanded_, generated_); }

  void Expanded(uint64_t states = 1) {
    expanded_ += states;
    Tick(states);
  }
  void Generated(uint64_t states = 1) { generated_ += states; }

  // Accounts for work that no counter shows, so that the limits are still checked.
  void Tick(uint64_t steps = 1) {
    steps_ += steps;
    if (steps_ >= kStepsBetweenChecks) [[unlikely]] {
      Flush();
    }
  }

 private:
  static constexpr uint64_t kStepsBetweenChecks = 8192;

  void Flush() {
    budget_.AddWork(expanded_, generated_);
    expanded_ = generated_ = steps_ = 0;
    budget_.Check();
  }

  Budget& budget_;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
  uint64_t steps_ = 0;
};

}  // namespace decant
