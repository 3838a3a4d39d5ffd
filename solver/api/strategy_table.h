// The one table of strategies. It feeds the command line, the cross-checks and the benchmarks.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "graph/build.h"
#include "search/strategies.h"

namespace decant {

struct ListJob;
struct CountJob;
struct Counts;

enum class Job { kSolve, kAll, kCount, kExplore };
inline constexpr std::array kJobs = {Job::kSolve, Job::kAll, Job::kCount, Job::kExplore};

std::string_view JobName(Job job);
Job ParseJob(std::string_view name, std::string_view what);

// A job's function is null if the strategy does not do it. `auto` has none, and does them all.
struct Strategy {
  bool IsAuto() const { return name == "auto"; }
  bool Does(Job job) const;

  std::string_view name;
  std::string_view summary;
  bool optimal = true;

  Finding (*solve)(const SolveJob&) = nullptr;
  bool solves_any_cost = false;
  LayerSizes (*explore)(const Model&, Budget&) = nullptr;
  void (*list)(const ListJob&) = nullptr;
  Traversal traversal = Traversal::kBreadthFirst;
  Counts (*count)(const CountJob&) = nullptr;
};

std::span<const Strategy> Strategies();

// Throws BadInput, listing the choices, unless there is one of this name that does the job.
const Strategy& FindStrategy(std::string_view name, Job job);

}  // namespace decant
