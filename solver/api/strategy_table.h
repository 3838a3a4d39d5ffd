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

// How a strategy does one job.
template <class JobType, class Result>
struct Method {
  Result (*run)(const JobType&) = nullptr;  // Null if it does not.
  // Why it does not apply, or nothing if it does. Null if it always does.
  std::string_view (*why_not)(const JobType&) = nullptr;
};

struct Strategy {
  bool Does(Job job) const;

  std::string_view name;
  std::string_view summary;
  bool optimal = true;
  bool for_comparison = false;
  Method<SolveJob, Finding> solve{};
  Method<SolveJob, LayerSizes> explore{};
  Method<ListJob, void> list{};
  Method<CountJob, Counts> count{};

  // How it builds the graph that it lists or counts on.
  Traversal traversal = Traversal::kBreadthFirst;
  bool insists_on_the_lens = false;

  // Whether it leaves its jobs to the rows that a schedule names.
  bool delegates = false;
  bool is_traceable = false;
  bool takes_heuristic = false;                  // For `solve`. It may be the user's own.
  Heuristic fixed_heuristic = Heuristic::kAuto;  // The one that it always uses, if any.
  bool takes_factor = false;                     // Whether `within` changes its search.
  // Only some searches can, so to keep comparisons fair no strategy but `auto` does.
  bool merges_equal_jugs = false;
  bool IsAuto() const { return name == "auto"; }
};

std::span<const Strategy> Strategies();

// Reads a name such as "bfs", "astar:sums", "astar:1.5" or "beam:1000", and sets the heuristic,
// factor or width that it gives. A word that `own` knows names a user's heuristic. Throws BadInput.
const Strategy& ChooseStrategy(std::string_view name, SolveOptions& options,
                               const std::map<std::string, OwnHeuristic>& own = {});

// Throws BadInput, listing the choices, unless there is one of this name that does the job.
const Strategy& FindStrategy(std::string_view name, Job job);

}  // namespace decant
