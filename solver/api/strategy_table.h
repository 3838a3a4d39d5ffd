// The one table of strategies. It feeds the command line, the cross-checks and the benchmarks.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "decant/strategy.h"
#include "graph/build.h"
#include "search/strategies.h"

namespace decant {

struct ListJob;
struct CountJob;
struct Counts;

inline constexpr std::array kJobs = {Job::kSolve, Job::kAll, Job::kCount, Job::kExplore};

// What `auto` expects of a strategy on one job, in the steps of runtime/step_limit.h.
struct Forecast {
  // Enough to finish. With 0 no other row is asked; with kEndlessSteps it is a last resort.
  double steps = kEndlessSteps;
  // What it is worth spending on the chance that it finishes far sooner.
  double bet = 0;
};

// How a strategy does one job.
template <class JobType, class Result>
struct Method {
  Result (*run)(const JobType&) = nullptr;  // Null if it does not.
  // Why it does not apply, or nothing if it does. Null if it always does.
  std::string_view (*why_not)(const JobType&) = nullptr;
  Forecast (*forecast)(const JobType&) = nullptr;  // Null if `auto` never picks it.
};

struct Strategy {
  bool Does(Job job) const;

  std::string_view name;
  std::string_view summary;
  bool optimal = true;
  Method<SolveJob, Finding> solve{};
  Method<SolveJob, LayerSizes> explore{};
  Method<ListJob, void> list{};
  Method<CountJob, Counts> count{};

  // How it builds the graph that it lists or counts on.
  Traversal traversal = Traversal::kBreadthFirst;
  bool insists_on_the_lens = false;

  // Whether it leaves its jobs to other rows.
  bool delegates = false;
  bool is_traceable = false;
  bool is_guided = false;  // By a heuristic, which may be the user's own.
  bool IsAuto() const { return name == "auto"; }
};

std::span<const Strategy> Strategies();

// "bfs", "astar:sums" or "astar:own".
struct StrategyChoice {
  const Strategy* strategy = nullptr;
  std::optional<Heuristic> heuristic{};
  bool is_own = false;
};
StrategyChoice ParseStrategyChoice(std::string_view text);

// Throws BadInput, listing the choices, unless there is one of this name that does the job.
const Strategy& FindStrategy(std::string_view name, Job job);

}  // namespace decant
