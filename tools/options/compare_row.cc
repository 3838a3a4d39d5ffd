#include "options/compare_row.h"

#include "base/names.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/puzzle_json.h"
#include "formats/result_json.h"

namespace decant {

Json ResultOf(const Trial& trial, Job job) {
  Json result = ToJson(trial);
  const bool has_plan = job == Job::kSolve && trial.status == Status::kSolved;
  if (has_plan && trial.optimal) {
    result["lower_bound"] = trial.cost;
  } else if (has_plan || (trial.status == Status::kLimit && trial.stats.lower_bound > 0)) {
    result["lower_bound"] = trial.stats.lower_bound;
  }
  return result;
}

Json RowOf(const Puzzle& puzzle, const CompareOptions& options, const Trial& trial) {
  Json row = ResultOf(trial, options.job);
  if (const auto& within = trial.choice.within)
    row["within"] = within == kAnyFactor ? Json("any") : Json(*within);
  row["job"] = NameOf(options.job);
  if (options.time_limit > 0) row["time_limit"] = options.time_limit;
  row["puzzle"] = PuzzleToJson(puzzle);
  row["ran"] = fmt::to_string(fmt::join(trial.ran, " "));
  row["shortcuts"] = NameOf(trial.shortcuts);
  row["compound_steps"] = trial.has_compound_steps;
  row["threads"] = trial.threads;
  row["version"] = DECANT_VERSION;
  return row;
}

}  // namespace decant
