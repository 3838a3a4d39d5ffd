// A strategy is a row of strategy_table.h. It does each of its jobs either itself, or by a
// schedule: a short list of other strategies, called stages, which runner.h runs.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "decant/strategy.h"
#include "runtime/step_limit.h"
#include "search/searches.h"

namespace decant {

struct CountJob;
struct Counts;
struct ListJob;
struct Strategy;

inline constexpr std::array kJobs = {Job::kSolve, Job::kAll, Job::kCount, Job::kExplore};

struct Stage {
  // As --stats shows it, such as "astar:sums".
  std::string Name() const;

  const Strategy* strategy = nullptr;
  Heuristic heuristic = Heuristic::kAuto;
  double budget = kEndlessSteps;  // It is given up after this many steps.

  // With a share of 0 the stage runs alone, once every stage before it has been given up.
  // Neighbours that have shares take turns, and get steps in proportion to them.
  double share = 0;
  double delay = 0;   // It takes no turn until a stage with a share of 1 has had this many steps.
  double weight = 1;  // Of the heuristic, as in SolveJob.
  int64_t width = 0;  // Of a beam.
  bool has_own_heuristic = false;
};

using Schedule = std::vector<Stage>;

// How a strategy does one job. It has `run` or `schedule`, or neither if it does not do it.
template <class JobType, class Result>
struct Method {
  bool Exists() const { return run != nullptr || schedule != nullptr; }
  std::string_view WhyNot(const JobType& job) const {
    return why_not == nullptr ? "" : why_not(job);
  }

  Result (*run)(const JobType&) = nullptr;
  // Why it does not apply, or nothing if it does. Null if it always does.
  std::string_view (*why_not)(const JobType&) = nullptr;
  Schedule (*schedule)(const JobType&) = nullptr;
};

struct Strategy {
  bool Does(Job job) const;
  bool IsAuto() const { return name == "auto"; }

  std::string_view name;
  std::string_view summary{};
  bool optimal = true;
  bool for_comparison = false;
  Method<SolveJob, Finding> solve{};
  Method<ExploreJob, LayerSizes> explore{};
  Method<ListJob, void> list{};
  Method<CountJob, Counts> count{};
  // A strategy that lists or counts, and has none of its own, leaves the graph to graph_source.h.
  Method<GraphJob, Graph> graph{};
  Traversal traversal = Traversal::kBreadthFirst;  // Of the graph that it lists on.

  // The rest describe its `solve`.
  bool is_traceable = false;
  bool takes_heuristic = false;                  // It may be the user's own.
  Heuristic fixed_heuristic = Heuristic::kAuto;  // The one that it always uses, if any.
  bool takes_factor = false;                     // Whether `within` changes its search.
  bool takes_width = false;
  // Only some searches can, so to keep comparisons fair no strategy but `auto` does.
  bool merges_equal_jugs = false;
};

std::span<const Strategy> Strategies();
const Strategy& AutoStrategy();

// These throw BadInput for a name that does not exist, or settings that do not go with it.

// Whether or not it does the job.
const Strategy& StrategyNamed(std::string_view name);

// Gives the options the choice's heuristic, factor and width. Throws Unsupported if the strategy
// does not do the job. `own` has the user's heuristics by name.
const Strategy& ChooseStrategy(const StrategyChoice& choice, Job job, SolveOptions& options,
                               const std::map<std::string, OwnHeuristic>& own = {});

// The same for the name in the options of a call that takes no factor or width.
const Strategy& ChooseStrategy(Job job, Options& options);

}  // namespace decant
