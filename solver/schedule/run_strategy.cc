#include "schedule/run_strategy.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/failure.h"
#include "fmt/format.h"
#include "schedule/runner.h"
#include "schedule/strategy_table.h"

namespace decant {
namespace {

template <class JobType, class Result>
Schedule ScheduleOf(const Strategy& strategy, const Method<JobType, Result>& method,
                    const JobType& job) {
  if (method.schedule != nullptr) return method.schedule(job);
  if (const std::string_view why = method.WhyNot(job); !why.empty())
    throw Unsupported(fmt::format("{} {}", strategy.name, why));
  return {{&strategy}};
}

void RunStages(const Strategy& asked, const Schedule& schedule, const StageWork& work,
               Budget& budget, std::string& picked) {
  const auto run = [&](const Stage& stage) {
    if (asked.IsAuto()) picked = stage.strategy->name;
    return work.run(stage);
  };
  const Stage* winner = RunSchedule(schedule, budget, {run, work.is_answered});
  if (winner != nullptr && asked.IsAuto()) picked = winner->strategy->name;
}

// Nothing if the searches end without an answer, or reach the incumbent's ceiling.
std::optional<Finding> Search(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  Incumbent& incumbent = job.incumbent;
  const bool has_rivals = strategy.solve.schedule != nullptr;
  Schedule schedule = ScheduleOf(strategy, strategy.solve, job);
  if (!has_rivals) schedule = {StageOfNamedSearch(strategy, job)};
  std::optional<Finding> answer;
  const auto run = [&](const Stage& stage) {
    SolveJob staged = job;
    staged.heuristic = stage.heuristic;
    staged.weight = stage.weight;
    Finding finding = stage.strategy->solve.run(staged);
    if (has_rivals && finding.solved && !finding.optimal) {
      incumbent.Offer(finding.moves);
      return false;
    }
    answer = std::move(finding);
    return true;
  };
  const auto is_answered = [&] { return incumbent.IsGoodEnough() || incumbent.IsAtTheCeiling(); };
  RunStages(strategy, schedule, {run, is_answered}, job.budget, picked);
  if (answer && !answer->solved && incumbent.effort() != kEndless)
    throw OwnFault("one search found a plan, and another that there is none");
  if (!answer && incumbent.IsGoodEnough()) return incumbent.finding();
  return answer;
}

std::optional<Counts> CountBy(const Strategy& asked, const Schedule& schedule, const CountJob& job,
                              std::string& picked) {
  std::optional<Counts> counts;
  const auto run = [&](const Stage& stage) {
    counts.emplace(stage.strategy->count.run(job));
    return true;
  };
  RunStages(asked, schedule, {run}, job.budget, picked);
  return counts;
}

}  // namespace

Finding RunSearch(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  std::optional<Finding> found;
  if (strategy.IsAuto()) {
    found = SearchWithSmallVessels(
        job, [&](const SolveJob& round) { return Search(strategy, round, picked); });
    job.incumbent.set_ceiling(kUnbounded);
  }
  if (!found) found = Search(strategy, job, picked);
  if (!found) throw OwnFault("every search ended without an answer");
  return std::move(*found);
}

LayerSizes RunExploration(const Strategy& strategy, const ExploreJob& job, std::string& picked) {
  LayerSizes layers;
  const auto run = [&](const Stage& stage) {
    layers = stage.strategy->explore.run(job);
    return true;
  };
  RunStages(strategy, ScheduleOf(strategy, strategy.explore, job), {run}, job.budget, picked);
  return layers;
}

bool RunListing(const Strategy& strategy, const ListJob& job, Picks& picks, std::string& picked) {
  const ListingStrategy list = [&](const ListJob& part) {
    const uint64_t given_before = part.output.tally().count;
    const auto run = [&](const Stage& stage) {
      // Solutions that have gone out cannot be taken back, so no other walk can take over.
      if (part.output.tally().count > given_before) return false;
      stage.strategy->list.run(part);
      return true;
    };
    RunStages(strategy, ScheduleOf(strategy, strategy.list, part), {run}, job.budget, picked);
  };
  const CountByLength count = CountingByAuto(picks.has_too_many_to_visit);
  if (picks.NeedsTheWholeCount()) return ListFromWholeCount(job, picks, list, count);
  const Skipping skipping =
      picks.skip == 0 ? Skipping::kByDropping : ChooseSkipping(job, picks.skip);
  if (skipping == Skipping::kByWalking) {
    picks.skip = Limb{ListAfterWalking(job, picks.skip.get_ui(), list)};
    return true;
  }
  if (skipping != Skipping::kByDropping) {
    picks.skip =
        ListAfterCounting(job, picks.skip, skipping == Skipping::kByCountingAll, list, count);
    return true;
  }
  if (picks.skip > 0) job.output.PassOver(std::exchange(picks.skip, 0).get_ui());
  list(job);
  return true;
}

CountByLength CountingByAuto(bool has_too_many_to_visit) {
  return [has_too_many_to_visit](const Graph& graph, Budget& budget) {
    std::string unused;
    return RunCounting(
        AutoStrategy(),
        {graph, Prefixes::Whole(budget), /*by_length=*/true, budget, has_too_many_to_visit},
        std::nullopt, unused);
  };
}

Counts RunCounting(const Strategy& strategy, const CountJob& job, const std::optional<Shard>& shard,
                   std::string& picked) {
  const auto count = [&](const Prefixes& roots) {
    if (roots.size() == 0) return Counts(job.budget);
    const CountJob part{job.graph, roots, job.by_length, job.budget, job.has_too_many_to_visit};
    Schedule stages = ScheduleOf(strategy, strategy.count, part);
    if (!job.has_too_many_to_visit) return CountBy(strategy, stages, part, picked).value();
    std::erase_if(stages, [](const Stage& stage) { return stage.strategy == Row("walk"); });
    std::optional<Counts> counts = CountBy(strategy, stages, part, picked);
    if (!counts) throw TooManyToCount();
    return std::move(*counts);
  };
  if (!shard) return count(job.roots);
  const Sharding sharding = ChooseSharding(job.graph, *shard, job.budget);
  if (sharding == Sharding::kAllToTheFirst)
    return shard->index == 1 ? count(job.roots) : Counts(job.budget);
  if (sharding == Sharding::kByPrefixes)
    return count(PrefixesOfShard(job.graph, *shard, job.budget));
  if (strategy.count.run != nullptr && strategy.count.run != CountBySubsets)
    throw Unsupported("strategy: only subsets and auto count a shard of this puzzle");
  picked = Row("subsets")->name;
  return CountPieces(job, Pieces::OfShard(job.graph, *shard));
}

std::optional<Counts> CountQuickly(const CountJob& job, double most_steps, std::string& picked) {
  return UnlessOutOfRoom(
      [&] { return CountBy(AutoStrategy(), ScheduleCountWithin(job, most_steps), job, picked); });
}

}  // namespace decant
