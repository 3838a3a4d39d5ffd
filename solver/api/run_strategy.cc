#include "api/run_strategy.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "heuristics/guide.h"
#include "model/vessels.h"
#include "paths/count/strategies.h"
#include "paths/list/strategies.h"
#include "schedule/schedules.h"
#include "search/incumbent.h"

namespace decant {
namespace {

using RunRow = std::function<bool(const Strategy&, const Stage&)>;

// A named strategy runs itself, whether or not it is in the table.
bool RunStages(const Strategy& strategy, const Schedule& schedule, Job job, Budget& budget,
               std::string& picked, const RunRow& run, std::function<bool()> is_answered = {}) {
  const auto run_stage = [&](const Stage& stage) {
    if (strategy.IsAuto()) picked = stage.strategy;
    return run(strategy.delegates ? FindStrategy(stage.strategy, job) : strategy, stage);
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
            [&](const Strategy& row, const Stage& /*stage*/) {
              counts.emplace(row.count.run(job));
              return true;
            });
  return counts;
}

// The stage's name then says what really runs.
Schedule ScheduleNamedSearch(const Strategy& strategy, const SolveJob& job) {
  Schedule schedule = OnlyStage(strategy, &Strategy::solve, job);
  Stage& stage = schedule[0];
  stage.has_own_heuristic = job.own_heuristic != nullptr;
  stage.heuristic = strategy.fixed_heuristic;
  if (strategy.takes_heuristic && !stage.has_own_heuristic) {
    stage.heuristic =
        job.heuristic == Heuristic::kAuto ? DefaultHeuristic(job.model, job.budget) : job.heuristic;
  }
  if (strategy.name == "astar") stage.weight = job.weight;
  if (strategy.name == "beam") stage.width = job.width;
  return schedule;
}

// Nothing if the searches end without an answer, or prove that no plan costs less than `ceiling`.
std::optional<Finding> Search(const Strategy& strategy, const SolveJob& job, int64_t ceiling,
                              std::string& picked) {
  Incumbent& incumbent = *job.incumbent;
  std::optional<Finding> answer;
  const auto run = [&](const Strategy& row, const Stage& stage) {
    SolveJob staged = job;
    staged.heuristic = stage.heuristic;
    staged.weight = stage.weight;
    Finding finding = row.solve.run(staged);
    if (strategy.delegates && finding.solved && !finding.optimal) {
      incumbent.Offer(finding.moves);
      return false;
    }
    answer = std::move(finding);
    return true;
  };
  RunStages(strategy,
            strategy.delegates ? ScheduleSolve(job, incumbent.within())
                               : ScheduleNamedSearch(strategy, job),
            Job::kSolve, job.budget, picked, run,
            [&] { return incumbent.IsGoodEnough() || job.budget.lower_bound() >= ceiling; });
  if (answer && !answer->solved && incumbent.effort() != kEndless)
    throw OwnFault("one search found a plan, and another that there is none");
  if (!answer && incumbent.IsGoodEnough()) return incumbent.finding();
  return answer;
}

// Searches with jugs in the place of the vessels, and doubles them until they are too large to have
// mattered (model/vessels.h). Nothing if the puzzle itself must be searched: only that can prove
// that there is no solution.
std::optional<Finding> SearchWithSmallVessels(const Strategy& strategy, const SolveJob& job,
                                              std::string& picked) {
  constexpr int64_t kSpareJugfuls = 8;
  const Model& model = job.model;
  const int64_t most_room = RoomOfGrowingVessels(model);
  if (most_room == 0) return std::nullopt;
  Incumbent& incumbent = *job.incumbent;
  // Potentials count from a jug's brim as well as from its bottom, so the goal should be no nearer
  // to the brim.
  int64_t room = 2 * RoomForPlansOf(model, Effort()) + kSpareJugfuls * LargestJug(model);
  while (room < most_room && EffortToFill(model, room).cost > 0) {
    const int64_t ceiling = EffortToFill(model, room).cost;
    const Model small = WithVesselsOf(model, room);
    job.budget.set_bound_ceiling(ceiling);
    std::optional<Finding> found = Search(strategy, job.On(small), ceiling, picked);
    if (found && !found->solved && job.budget.lower_bound() < ceiling) break;
    int64_t next_room = 2 * room;
    if (found && found->solved) {
      const Effort effort = found->EffortBy(model.pricing);
      if (effort.cost < ceiling) return found;
      if (found->optimal) job.budget.RaiseLowerBound(ceiling);
      if (!found->effort_only) incumbent.Offer(found->moves);
      if (incumbent.IsGoodEnough()) return incumbent.finding();
      next_room = RoomForPlansOf(model, {effort.cost, kUnbounded});
    }
    const int64_t enough = RoomForPlansOf(model, {incumbent.effort().cost, kUnbounded});
    room = std::max(room + 1, std::min(next_room, enough));
  }
  return std::nullopt;
}

}  // namespace

Finding RunSearch(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  std::optional<Finding> found;
  if (strategy.IsAuto()) {
    found = SearchWithSmallVessels(strategy, job, picked);
    job.budget.set_bound_ceiling(kUnbounded);
  }
  if (!found) found = Search(strategy, job, kUnbounded, picked);
  if (!found) throw OwnFault("every search ended without an answer");
  return std::move(*found);
}

LayerSizes RunExploration(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  LayerSizes layers;
  RunStages(
      strategy,
      strategy.delegates ? ScheduleExplore(job) : OnlyStage(strategy, &Strategy::explore, job),
      Job::kExplore, job.budget, picked, [&](const Strategy& row, const Stage& /*stage*/) {
        layers = row.explore.run(job);
        return true;
      });
  return layers;
}

void RunListing(const Strategy& strategy, const ListJob& job, std::string& picked) {
  const uint64_t given_before = job.output.tally().count;
  RunStages(strategy,
            strategy.delegates ? ScheduleList(job) : OnlyStage(strategy, &Strategy::list, job),
            Job::kAll, job.budget, picked, [&](const Strategy& row, const Stage& /*stage*/) {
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
    if (!failure.IsOutOfRoom()) throw;
    return std::nullopt;
  }
}

}  // namespace decant
