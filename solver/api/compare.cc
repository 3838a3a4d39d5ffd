#include "api/compare.h"

#include <algorithm>
#include <tuple>

#include "api/engine.h"
#include "api/guard.h"
#include "model/digest.h"
#include "text/text.h"

namespace decant {
namespace {

template <class Result, class JobOptions, class Run>
Result RunInto(Trial& trial, const JobOptions& options, const Run& run) {
  Result result;
  Guard(options, result, [&](Budget& budget) { run(budget, result); });
  static_cast<Outcome&>(trial) = result;
  return result;
}

bool AreConsistent(const Trial& a, const Trial& b) {
  if (std::tie(a.status, a.count, a.digest) != std::tie(b.status, b.count, b.digest)) return false;
  return !a.optimal || std::tie(a.cost, a.length) <= std::tie(b.cost, b.length);
}

}  // namespace

Trial RunTrial(const Puzzle& puzzle, Job job, const Strategy& strategy,
               const TrialOptions& options) {
  Trial trial;
  trial.strategy = strategy.name;
  if (job == Job::kSolve) {
    const auto solve = Extend<SolveOptions>(options, [](auto& more) { more.summary = true; });
    const auto found = RunInto<SolveResult>(trial, solve, [&](Budget& budget, auto& result) {
      RunSolve(MakeModel(puzzle), strategy, solve, budget, result);
    });
    std::tie(trial.optimal, trial.cost, trial.length) =
        std::tie(found.optimal, found.cost, found.length);
  } else if (job == Job::kAll) {
    const auto list =
        Extend<ListOptions>(options, [&](auto& more) { more.optimal = options.optimal; });
    const auto listed = RunInto<ListResult>(trial, list, [&](Budget& budget, auto& result) {
      RunList(MakeModel(puzzle), strategy, list, {}, budget, result);
    });
    trial.count = std::to_string(listed.count);
    trial.digest = FormatDigest(listed.digest);
  } else if (job == Job::kCount) {
    const auto count = Extend<CountOptions>(options, [&](auto& more) {
      more.optimal = options.optimal;
      more.by_length = options.by_length;
    });
    const auto counted = RunInto<CountResult>(trial, count, [&](Budget& budget, auto& result) {
      RunCount(MakeModel(puzzle), strategy, count, budget, result);
    });
    trial.count = counted.count;
    uint64_t digest = 0;
    for (const auto& [length, number] : counted.by_length)
      digest += Mix(length + StateHash(number));
    if (options.by_length) trial.digest = FormatDigest(digest);
  } else {
    const auto explored = RunInto<ExploreResult>(trial, options, [&](Budget& budget, auto& result) {
      RunExplore(MakeModel(puzzle, GoalUse::kIgnored), strategy, options, budget, result);
    });
    trial.count = std::to_string(explored.states);
    trial.digest = FormatDigest(StateHash(explored.layers));
  }
  return trial;
}

bool Agree(std::span<const Trial> trials) {
  return std::ranges::all_of(trials, [&](const Trial& a) {
    return a.reason != "internal" && std::ranges::all_of(trials, [&](const Trial& b) {
             return !a.IsFinished() || !b.IsFinished() || AreConsistent(a, b);
           });
  });
}

std::vector<Trial> RunTrials(const Puzzle& puzzle, Job job, std::span<const Strategy> strategies,
                             const TrialOptions& options) {
  std::vector<Trial> trials;
  for (const Strategy& strategy : strategies) {
    if (!strategy.Does(job)) continue;
    trials.push_back(RunTrial(puzzle, job, strategy, options));
    if (trials.back().reason == "interrupted") break;
  }
  return trials;
}

}  // namespace decant
