#include "api/run_strategy.h"

#include <optional>
#include <utility>

#include "paths/count/strategies.h"
#include "paths/list/strategies.h"
#include "schedule/schedules.h"
#include "search/incumbent.h"

namespace decant {
namespace {

using RunRow = std::function<bool(const Strategy&, const Stage&, StepLimit)>;

// A named strategy runs itself, whether or not it is in the table.
bool RunStages(const Strategy& strategy, const Schedule& schedule, Job job, Budget& budget,
               std::string& picked, const RunRow& run, std::function<bool()> is_answered = {}) {
  const auto run_stage = [&](const Stage& stage, StepLimit steps) {
    if (strategy.IsAuto()) picked = stage.strategy;
    return run(strategy.delegates ? FindStrategy(stage.strategy, job) : strategy, stage,
               std::move(steps));
  };
  const Stage* winner = RunSchedule(schedule, budget, {run_stage, std::move(is_answered)});
  if (winner != nullptr && strategy.IsAuto()) picked = winner->strategy;
  return winner != nullptr;
}

template <class JobType, class Result>
Schedule OnlyStage(const Strategy& strategy, Method<JobType, Result> Strategy::*method,
                   const JobType& job) {
  CheckApplies(strategy, method, job);
  return {{strategy.name}};
}

std::optional<Counts> Count(const Strategy& strategy, const Schedule& schedule, const CountJob& job,
                            std::string& picked) {
  std::optional<Counts> counts;
  RunStages(strategy, schedule, Job::kCount, job.budget, picked,
            [&](const Strategy& row, const Stage& stage, const StepLimit& /*steps*/) {
              counts.emplace(
                  row.count.run({job.graph, job.roots, job.by_length, job.budget, stage.budget}));
              return true;
            });
  return counts;
}

}  // namespace

Finding RunSearch(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  Incumbent& incumbent = *job.incumbent;
  Schedule schedule = strategy.delegates ? ScheduleSolve(job, incumbent.within())
                                         : OnlyStage(strategy, &Strategy::solve, job);
  if (!strategy.delegates && strategy.takes_heuristic) {
    schedule[0].heuristic = job.heuristic;
    schedule[0].weight = job.weight;
  }
  std::optional<Finding> answer;
  const auto run = [&](const Strategy& row, const Stage& stage, StepLimit steps) {
    SolveJob staged = job;
    staged.heuristic = stage.heuristic;
    staged.weight = stage.weight;
    staged.steps = std::move(steps);
    Finding finding = row.solve.run(staged);
    if (strategy.delegates && finding.solved && !finding.optimal) {
      incumbent.Offer(finding.moves);
      return false;
    }
    answer = std::move(finding);
    return true;
  };
  if (!RunStages(strategy, schedule, Job::kSolve, job.budget, picked, run,
                 [&] { return incumbent.IsGoodEnough(); }))
    throw OwnFault("every search ended without an answer");
  if (answer && !answer->solved && incumbent.effort() != kEndless)
    throw OwnFault("one search found a plan, and another that there is none");
  return answer ? std::move(*answer) : incumbent.finding();
}

LayerSizes RunExploration(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  LayerSizes layers;
  RunStages(
      strategy,
      strategy.delegates ? ScheduleExplore(job) : OnlyStage(strategy, &Strategy::explore, job),
      Job::kExplore, job.budget, picked,
      [&](const Strategy& row, const Stage& /*stage*/, StepLimit steps) {
        SolveJob staged = job;
        staged.steps = std::move(steps);
        layers = row.explore.run(staged);
        return true;
      });
  return layers;
}

void RunListing(const Strategy& strategy, const ListJob& job, std::string& picked) {
  const uint64_t given_before = job.output.tally().count;
  RunStages(strategy,
            strategy.delegates ? ScheduleList(job) : OnlyStage(strategy, &Strategy::list, job),
            Job::kAll, job.budget, picked,
            [&](const Strategy& row, const Stage& /*stage*/, const StepLimit& /*steps*/) {
              // Solutions that have gone out cannot be taken back, so no other walk can take over.
              if (job.output.tally().count > given_before) return false;
              row.list.run(job);
              return true;
            });
}

Counts RunCounting(const Strategy& strategy, const CountJob& job, std::string& picked) {
  return Count(strategy,
               strategy.delegates ? ScheduleCount(job) : OnlyStage(strategy, &Strategy::count, job),
               job, picked)
      .value();
}

std::optional<Counts> TryCounting(const CountJob& job, double most_steps, std::string& picked) {
  try {
    return Count(FindStrategy("auto", Job::kCount), ScheduleCount(job, most_steps), job, picked);
  } catch (const Failure& failure) {
    if (!failure.IsOutOfMemory()) throw;
    return std::nullopt;
  }
}

}  // namespace decant
