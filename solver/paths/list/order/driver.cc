#include "paths/list/order/driver.h"

#include <algorithm>
#include <deque>
#include <vector>

#include "paths/list/order/sequencer.h"
#include "paths/list/order/window.h"
#include "runtime/workers.h"

namespace decant {
namespace {

// From this many solutions of one length, the next length gets a pass of its own.
constexpr uint64_t kManySolutions = 2048;
// Or from this many, if they outnumber all shorter ones. Each pass then costs at least as much as
// all earlier passes, so walking the shorter solutions again is cheap in comparison.
constexpr uint64_t kManyIfMultiplying = 256;
constexpr int32_t kWideWindow = 32;
constexpr size_t kVerticesWorthThreads = 200'000;
constexpr size_t kVerticesPerSlice = 16'000;
constexpr size_t kSolutionsPerTask = 2048;
constexpr size_t kMostTasks = size_t{1} << 16;

// After many lengths with no solution, a window is wide enough for far more solutions than a limit
// lets out. One that holds fewer narrows sooner, which cuts the walk short.
size_t SolutionsWorthHolding(const Output& output) {
  constexpr size_t kFewest = 256;
  const uint64_t limit =
      std::min<uint64_t>(output.limit().value_or(UINT64_MAX), Window::kMostSolutions);
  return std::clamp<size_t>(4 * (output.passed_over() + limit), kFewest, Window::kMostSolutions);
}

class TallySink final : public PathSink {
 public:
  TallySink(const Graph& graph, Tally& tally) : graph_(graph), tally_(tally) {}

  void Add(Path path, size_t unchanged) override {
    if (sums_.size() < path.size()) sums_.resize(path.size());
    for (size_t index = std::max<size_t>(unchanged, 1); index < path.size(); ++index) {
      sums_[index] = sums_[index - 1] + graph_.Step(path[index - 1], path[index]);
    }
    tally_.AddSolution(sums_[path.size() - 1]);
  }

 private:
  const Graph& graph_;
  Tally& tally_;
  std::vector<uint64_t> sums_;
};

class Driver {
 public:
  Driver(const ListJob& job, Driving driving, const WalkerFactory& make_walker)
      : job_(job),
        graph_(job.graph),
        driving_(driving),
        threads_(driving == Driving::kAllCores
                     ? AffordableWorkers(job.budget, kWalkerBytesPerVertex * graph_.size())
                     : 1),
        wanted_(job.lengths()),
        make_walker_(make_walker),
        walkers_(threads_) {}

  void Run() {
    if (job_.order == Order::kShortest || driving_ == Driving::kOneLengthAtATime) {
      ListShortestFirst();
    } else if (job_.output.WantsOnlyTally()) {
      SumAll();
    } else {
      Stream(wanted_, /*in_order=*/false, 0);
    }
  }

 private:
  Walker& WalkerOf(int worker) {
    if (!walkers_[worker]) walkers_[worker] = make_walker_();
    return *walkers_[worker];
  }

  void Walk(int worker, Path prefix, const Lengths& lengths, PathSink& sink) {
    if (MovesOf(prefix) + graph_.to_goal[prefix.back()] > lengths.most) return;
    if (!graph_.IsGoal(prefix.back())) {
      WalkerOf(worker).Walk(prefix, lengths, sink);
    } else if (MovesOf(prefix) >= lengths.least) {
      sink.Add(prefix, 0);
    }
  }

  Prefixes MakeTasks(int32_t most, size_t wanted) const {
    wanted =
        threads_ == 1 ? 0 : std::min(std::max(wanted, kPrefixesPerThread * threads_), kMostTasks);
    return job_.roots.Split(graph_, most, wanted, job_.budget);
  }

  // A small puzzle is finished by the splitting alone, and starts no thread.
  int WorkersFor(const Prefixes& tasks) const { return tasks.AllEndAtGoals(graph_) ? 1 : threads_; }

  void SumAll() {
    const Prefixes tasks = MakeTasks(wanted_.most, 0);
    TallyTasks(job_, WorkersFor(tasks), tasks.size(), [&](int worker, size_t task, Tally& tally) {
      const Path prefix = tasks[task];
      if (!graph_.IsGoal(prefix.back())) {
        WalkerOf(worker).Sum(graph_, prefix, wanted_, tally);
      } else if (wanted_.Has(MovesOf(prefix))) {
        tally.AddSolution(SumOfSteps(graph_, prefix));
      }
    });
  }

  void Deliver(int workers, size_t tasks, bool in_order,
               const std::function<void(int, size_t, Encoder&)>& encode) {
    Sequencer sequencer(job_.output, in_order, job_.budget);
    std::atomic<size_t> next_task = 0;
    RunWorkers(job_.budget, workers, [&](int worker) {
      size_t task = 0;
      Encoder encoder(
          graph_, job_.output, [&](Chunk& chunk) { sequencer.Submit(task, chunk); }, job_.budget);
      while ((task = next_task++) < tasks) {
        encode(worker, task, encoder);
        encoder.Flush();
        sequencer.Finish(task);
      }
    });
  }

  // Returns how many solutions it gave.
  uint64_t Stream(const Lengths& lengths, bool in_order, size_t tasks_wanted) {
    const uint64_t before = job_.output.tally().count;
    const Prefixes tasks = MakeTasks(lengths.most, tasks_wanted);
    Deliver(WorkersFor(tasks), tasks.size(), in_order,
            [&](int worker, size_t task, Encoder& encoder) {
              Walk(worker, tasks[task], lengths, encoder);
            });
    return job_.output.tally().count - before;
  }

  // Gives as many of these lengths as a window holds, and lowers `lengths.most` to the last of
  // them. Returns how many solutions have that length.
  uint64_t CollectAndSort(Lengths& lengths) {
    const int workers = vertices_sorted_ < kVerticesWorthThreads ? 1 : threads_;
    const Prefixes tasks =
        job_.roots.Split(graph_, lengths.most, workers == 1 ? 0 : 4 * workers, job_.budget);
    std::deque<Window> windows;
    for (int worker = 0; worker < workers; ++worker)
      windows.emplace_back(lengths, job_.budget, workers, SolutionsWorthHolding(job_.output));
    RunTasks(job_.budget, workers, tasks.size(), [&](int worker, size_t task) {
      windows[worker].set_task(task);
      Walk(worker, tasks[task], windows[worker].lengths(), windows[worker]);
    });
    for (const Window& window : windows)
      lengths.most = std::min(lengths.most, window.lengths().most);
    Vector<Window::Solution> solutions(&job_.budget);
    for (const Window& window : windows) window.Gather(lengths.most, solutions);
    std::ranges::stable_sort(solutions, {}, [](const Window::Solution& solution) {
      return std::pair(solution.path.size(), solution.task);
    });
    size_t vertices = 0;
    for (const Window::Solution& solution : solutions) vertices += solution.path.size();
    vertices_sorted_ += vertices;
    const size_t slices = std::min(solutions.size(), vertices / kVerticesPerSlice + 1);
    Deliver(vertices < kVerticesWorthThreads ? 1 : threads_, slices, /*in_order=*/true,
            [&](int, size_t slice, Encoder& encoder) {
              Path before;
              for (size_t index = solutions.size() * slice / slices;
                   index < solutions.size() * (slice + 1) / slices; ++index) {
                const Path path = solutions[index].path;
                encoder.Add(path, std::ranges::mismatch(path, before).in1 - path.begin());
                before = path;
              }
            });
    return std::ranges::count(solutions, lengths.most, [](const Window::Solution& solution) {
      return MovesOf(solution.path);
    });
  }

  void ListShortestFirst() {
    // Each window walks the shorter solutions again, which favours a few wide ones. But under a
    // limit, a wide window may collect many solutions that are never written.
    const int32_t widening = job_.output.limit() ? 2 : 16;
    int32_t width = 1;
    uint64_t in_last_length = job_.expected_first;
    for (int32_t least = wanted_.least; least <= wanted_.most;) {
      const bool is_multiplying =
          in_last_length >= kManyIfMultiplying && 2 * in_last_length > job_.output.tally().count;
      if (in_last_length >= kManySolutions || is_multiplying ||
          driving_ == Driving::kOneLengthAtATime) {
        // Small tasks keep a thread that is ahead from waiting for its turn to write.
        in_last_length =
            Stream({least, least}, /*in_order=*/true, in_last_length / kSolutionsPerTask);
        ++least;
        width = 1;
        continue;
      }
      Lengths lengths{least, least + std::min(width - 1, wanted_.most - least)};
      in_last_length = CollectAndSort(lengths);
      if (lengths.most < least) {
        in_last_length = kManySolutions;
        continue;
      }
      // Where solutions do not multiply with their length, far wider windows still fit.
      int32_t growth = width >= kWideWindow ? widening : 2;
      if (job_.output.limit() && 2 * in_last_length > job_.output.tally().count) growth = 1;
      width = growth * std::min(lengths.most - least + 1, kFar / growth);
      least = lengths.most + 1;
    }
  }

  const ListJob& job_;
  const Graph& graph_;
  const Driving driving_;
  const int threads_;
  const Lengths wanted_;
  const WalkerFactory& make_walker_;
  std::vector<std::unique_ptr<Walker>> walkers_;
  size_t vertices_sorted_ = 0;
};

}  // namespace

void Walker::Sum(const Graph& graph, Path prefix, const Lengths& lengths, Tally& tally) {
  TallySink sink(graph, tally);
  Walk(prefix, lengths, sink);
}

uint64_t SumOfSteps(const Graph& graph, Path path) {
  uint64_t sum = 0;
  for (size_t index = 1; index < path.size(); ++index)
    sum += graph.Step(path[index - 1], path[index]);
  return sum;
}

void TallyTasks(const ListJob& job, int workers, size_t tasks,
                const std::function<void(int, size_t, Tally&)>& work) {
  struct alignas(64) Share {
    Tally tally;
  };
  std::vector<Share> shares(workers);
  const auto gather = [&] {
    for (const Share& share : shares) job.output.tally().Add(share.tally);
  };
  try {
    RunTasks(job.budget, workers, tasks, [&](int worker, size_t task) {
      Tally& tally = shares[worker].tally;
      const uint64_t before = tally.count;
      work(worker, task, tally);
      job.budget.AddSolutions(tally.count - before);
    });
  } catch (...) {
    gather();
    throw;
  }
  gather();
}

void Drive(const ListJob& job, Driving driving, const WalkerFactory& make_walker) {
  Driver(job, driving, make_walker).Run();
}

}  // namespace decant
