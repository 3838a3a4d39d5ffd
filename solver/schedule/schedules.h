// What `auto` does for each job. Each function is a decision list, from the job to its stages.
#pragma once

#include <optional>

#include "schedule/stage.h"
#include "search/strategies.h"

namespace decant {

struct CountJob;
struct ListJob;

// `within` is as in SolveOptions.
Schedule ScheduleSolve(const SolveJob& job, std::optional<double> within);
Schedule ScheduleExplore(const SolveJob& job);

// The searches that build the graph for a list or a count, when it is too large to search whole:
// of the optimal solutions, or of those within a bound on moves.
Schedule ScheduleGraph(const SolveJob& job, bool optimal);

// For the next round of a list: the search that won the last one leads, and the others get little.
void Favour(const Stage& winner, Schedule& stages);

Schedule ScheduleList(const ListJob& job);
// With `most_steps`, only the methods that are sure to stop by about then.
Schedule ScheduleCount(const CountJob& job, double most_steps = kEndlessSteps);

}  // namespace decant
