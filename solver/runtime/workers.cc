#include "runtime/workers.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <system_error>
#include <thread>

#include "absl/cleanup/cleanup.h"

namespace decant {
namespace {

// In a virtual machine Linux may leave a new thread waiting on its parent's core for longer than a
// small search takes. This moves it to another, and leaves it free to run on any. Runs of under
// 0.1 s gain 3 to 16%.
void NudgeToAnotherCore([[maybe_unused]] std::jthread& thread) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof(others), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof(allowed), &allowed);
#endif
}

}  // namespace

int AffordableWorkers(const Budget& budget, size_t own_bytes) {
  constexpr uint64_t kBytesPerWorker = uint64_t{16} << 20;
  const uint64_t affordable = budget.free_bytes() / (kBytesPerWorker + 2 * own_bytes);
  return static_cast<int>(std::clamp<uint64_t>(affordable, 1, budget.threads()));
}

void RunWorkers(Budget& budget, int workers, const std::function<void(int)>& work) {
  budget.BeginParallelSection();
  const absl::Cleanup end_section = [&] { budget.EndParallelSection(); };
  if (workers <= 1) return work(0);
  std::exception_ptr first_failure;
  const auto run = [&](int worker) {
    try {
      work(worker);
    } catch (...) {
      if (budget.HaltWorkers()) first_failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    others.reserve(workers);
    for (int worker = 1; worker < workers; ++worker) {
      try {
        NudgeToAnotherCore(others.emplace_back(run, worker));
      } catch (const std::system_error&) {
        budget.set_threads_refused(workers - worker);
        break;
      }
    }
    run(0);
  }
  budget.ResumeWorkers();
  if (first_failure) std::rethrow_exception(first_failure);
}

void RunTasks(Budget& budget, int workers, size_t tasks,
              const std::function<void(int, size_t)>& work) {
  std::atomic<size_t> next = 0;
  RunWorkers(budget, static_cast<int>(std::min<size_t>(workers, tasks)), [&](int worker) {
    for (size_t task = next++; task < tasks; task = next++) {
      budget.Check();
      work(worker, task);
    }
  });
}

void RunOnShares(Budget& budget, int parts, const std::function<void(int, Budget&)>& work) {
  std::deque<Budget> shares;
  for (int part = 0; part < parts; ++part) shares.emplace_back(budget, parts);
  const absl::Cleanup add_stages = [&] {
    for (const Budget& share : shares) {
      for (StageStats stage : share.stages()) {
        stage.seconds /= parts;  // The parts' times overlap.
        budget.AddStage(stage);
      }
    }
  };
  RunTasks(budget, parts, parts,
           [&](int, size_t part) { work(static_cast<int>(part), shares[part]); });
}

}  // namespace decant
