#include "options/compare_row.h"

#include <optional>
#include <string>

#include "absl/strings/numbers.h"
#include "base/names.h"
#include "base/puzzle_json.h"
#include "base/result_json.h"

namespace decant {
namespace {

// A factor at the end of the strategy's name outweighs the option. A number after `beam` is a
// width.
std::optional<double> FactorOf(const std::string& strategy, const CompareOptions& options) {
  const std::string last = strategy.substr(strategy.rfind(':') + 1);
  if (last == "any") return kAnyFactor;
  double factor = 0;
  const bool is_width = strategy.starts_with("beam") && last.find('.') == std::string::npos;
  return !is_width && absl::SimpleAtod(last, &factor) ? factor : options.within;
}

}  // namespace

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
  if (const auto factor = FactorOf(trial.strategy, options); factor && options.job == Job::kSolve)
    row["within"] = *factor == kAnyFactor ? Json("any") : Json(*factor);
  row["job"] = NameOf(options.job);
  if (options.time_limit > 0) row["time_limit"] = options.time_limit;
  row["puzzle"] = PuzzleToJson(puzzle);
  return row;
}

}  // namespace decant
