#include <new>
#include <utility>

#include "api/engine.h"
#include "base/failure.h"
#include "base/options.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant {
namespace {

void CheckOptions(const Options& options) {
  if (options.threads < 0 || options.threads > kMostThreads) {
    throw BadInput(
        fmt::format("threads: {} is out of range (1 to {})", options.threads, kMostThreads));
  }
  if (!(options.time_limit >= 0)) {
    throw BadInput(fmt::format("time-limit: {} is not a number of seconds", options.time_limit));
  }
}

}  // namespace

void Guard(const Options& options, Outcome& outcome, const std::function<void(Budget&)>& job) {
  Budget budget(options);
  try {
    CheckOptions(options);
    job(budget);
  } catch (const Failure& failure) {
    failure.Describe(outcome);
  } catch (const std::bad_alloc&) {
    Failure(Status::kLimit, "memory", "the system had no more memory to give").Describe(outcome);
  }
  Stats stats = budget.stats();
  stats.strategy = std::move(outcome.stats.strategy);
  stats.stages = budget.stages();
  outcome.stats = std::move(stats);
  if (outcome.status == Status::kLimit) {
    outcome.message = fmt::format("gave up: {}, after expanding {}", outcome.message,
                                  Plural(outcome.stats.expanded, "state"));
    if (outcome.stats.lower_bound > 0)
      outcome.message += fmt::format("; no solution costs less than {}", outcome.stats.lower_bound);
  }
}

Model ModelFor(Budget& budget, const Puzzle& puzzle, GoalUse goal_use) {
  Model model = MakeModel(puzzle, goal_use);
  budget.CheckMoreOften(model.goal.alternatives().size() + model.forbid.size());
  return model;
}

}  // namespace decant
