// Every choice of method that decant makes. Each function is a decision list, from a job to the
// stages that may do it. run_strategy.h carries them out.
#pragma once

#include "paths/count/counts.h"
#include "schedule/strategy.h"

namespace decant {

// search_schedules.cc
Schedule ScheduleSolve(const SolveJob& job);
Schedule ScheduleExplore(const ExploreJob& job);
// For a space that is too large to search whole: the searches that build the graph of the optimal
// solutions, or of those within a bound on moves.
Schedule ScheduleGraph(const GraphJob& job);

// The lens needs a bound on moves. For the optimal solutions, a search for one plan gives it that.
Graph BuildGraphByBoundedLens(const GraphJob& job);

// The searches that take turns, where the puzzle is neither tiny nor one for arithmetic.
Schedule RivalsForAPlan(const SolveJob& job);

// A named search, with what it will really use.
Stage StageOfNamedSearch(const Strategy& strategy, const SolveJob& job);

// For the next round of a list: the search that won the last one leads, and the others get little.
void Favour(const Stage& winner, Schedule& stages);

// vessel_rounds.cc
// Searches with jugs in the place of the vessels, and doubles them until they are too large to have
// mattered (model/vessels.h). Nothing if the puzzle itself must be searched: only that can prove
// that there is no solution.
std::optional<Finding> SearchWithSmallVessels(
    const SolveJob& job, const std::function<std::optional<Finding>(const SolveJob&)>& search);

// path_schedules.cc
Schedule ScheduleList(const ListJob& job);
// However many solutions it has.
bool IsCountedInLinearTime(const Graph& graph, Budget& budget);
Schedule ScheduleCount(const CountJob& job);
// Only the methods that are sure to stop by about this many steps.
Schedule ScheduleCountWithin(const CountJob& job, double most_steps);

// How a listing gets past the solutions that it is to skip.
enum class Skipping {
  kByDropping,         // Lists them, and throws them away.
  kByWalking,          // Visits them, but does not spell them out.
  kByCountingLengths,  // Counts only as many lengths as it must.
  kByCountingAll,
};
Skipping ChooseSkipping(const ListJob& job, const BigCount& skip);

// How a count is divided among shards. Stored results depend on it.
enum class Sharding { kAllToTheFirst, kByPrefixes, kByPieces };
Sharding ChooseSharding(const Graph& graph, Shard shard, Budget& budget);

}  // namespace decant
