// A schedule is the short list of searches that `auto` runs for one job. schedules.h chooses it,
// and runner.h runs it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decant/run.h"
#include "runtime/step_limit.h"

namespace decant {

struct Stage {
  // As --stats shows it, such as "astar:sums".
  std::string Name() const;

  std::string_view strategy;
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

}  // namespace decant
