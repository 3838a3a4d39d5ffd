#include <algorithm>
#include <tuple>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "api/engine.h"
#include "base/digest.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"
#include "formats/strategy_name.h"
#include "verify/player.h"

namespace decant {
namespace {

template <class Result, class JobOptions, class Run>
Result RunInto(Trial& trial, const JobOptions& options, const Run& run) {
  Result result;
  Guard(options, result, [&](Budget& budget) {
    trial.threads = budget.threads();
    run(budget, result);
  });
  static_cast<Outcome&>(trial) = result;
  for (const StageStats& stage : trial.stats.stages) {
    trial.ran.push_back(stage.strategy);
    trial.has_compound_steps |=
        stage.expanded > 0 && absl::StrContains(stage.strategy, ":potentials");
  }
  if (trial.ran.empty() && trial.IsFinished()) trial.ran = {trial.stats.strategy};
  return result;
}

bool AreConsistent(const Trial& a, const Trial& b) {
  if (std::tie(a.status, a.count, a.digest) != std::tie(b.status, b.count, b.digest)) return false;
  if (a.status == Status::kSolved && a.count.empty() && a.stats.lower_bound > b.cost) return false;
  // A user's strategy, which has no row in the table, is held to the cost alone.
  const bool breaks_ties = std::ranges::count(Strategies(), a.stats.strategy, &Strategy::name) > 0;
  return !a.optimal || (breaks_ties ? std::tie(a.cost, a.length) <= std::tie(b.cost, b.length)
                                    : a.cost <= b.cost);
}

Trial RunOwnTrial(const Model& model, const OwnStrategy& own, const Options& options) {
  Trial trial;
  trial.strategy = trial.stats.strategy = own.name;
  trial.choice = {own.name};
  trial.ran = {own.name};
  const auto data = std::make_shared<StateSpace::Data>(StateSpace::Data{model});
  Guard(options, trial, [&](Budget& budget) {
    data->budget = &budget;
    // The user may keep the space, which must then not keep the budget.
    const absl::Cleanup detach = [&] { data->budget = nullptr; };
    std::vector<State> states;
    try {
      states = own.solve(StateSpace(data));
    } catch (...) {
      // A limit may come back as another exception, as it does through Python.
      budget.Check();
      throw;
    }
    // It may also have been swallowed, which must not look like "no solution".
    budget.Check();
    if (states.empty()) return Disprove({"exhausted", own.name + " found no plan"}, trial);
    Player player(model);
    if (const auto broken = player.PlayThrough(states))
      throw Failure(Status::kError, "plan", *broken);
    trial.status = Status::kSolved;
    trial.optimal = own.optimal;
    trial.cost = player.cost();
    trial.length = player.length();
  });
  return trial;
}

struct Entrant {
  std::string name;
  StrategyChoice choice;
  const Strategy* strategy;
  TrialOptions options;
};

std::vector<Entrant> EntrantsOf(const CompareOptions& options) {
  const auto common = Extend<TrialOptions>(options, [&](TrialOptions& trial) {
    trial.optimal = options.optimal;
    trial.by_length = options.by_length;
    trial.within = options.within;
  });
  std::map<std::string, OwnHeuristic> own = options.named_heuristics;
  if (options.own_heuristic.estimate) own.emplace("own", options.own_heuristic);
  std::vector<Entrant> entrants;
  for (const Strategy& strategy : Strategies()) {
    if (options.strategies.empty() && strategy.Does(options.job))
      entrants.push_back(
          {std::string(strategy.name), {std::string(strategy.name)}, &strategy, common});
  }
  for (const std::string& name : options.strategies) {
    const StrategyChoice choice = ParseStrategy(name);
    Entrant& entrant = entrants.emplace_back(
        Entrant{Lower(Trim(name)), choice, &StrategyNamed(choice.strategy), common});
    if (entrant.strategy->Does(options.job))
      ChooseStrategy(choice, options.job, entrant.options, own);
  }
  // A user's heuristic or strategy works on the puzzle as it was stated, so its rivals must too.
  const auto is_guided_by_user = [](const Entrant& entrant) {
    return entrant.options.own_heuristic.estimate != nullptr;
  };
  if (!options.own_strategies.empty() || std::ranges::any_of(entrants, is_guided_by_user)) {
    for (Entrant& entrant : entrants)
      entrant.options.shortcuts &= entrant.strategy->IsAuto() && !is_guided_by_user(entrant);
  }
  return entrants;
}

}  // namespace

Trial RunTrial(const Puzzle& puzzle, Job job, const Strategy& strategy,
               const TrialOptions& options) {
  Trial trial;
  trial.strategy = strategy.name;
  if (options.shortcuts) trial.shortcuts = strategy.IsAuto() ? Shortcuts::kAny : Shortcuts::kCommon;
  if (job == Job::kSolve) {
    SolveOptions solve = options;
    solve.summary = true;
    const auto found = RunInto<SolveResult>(trial, solve, [&](Budget& budget, auto& result) {
      RunSolve(ModelFor(budget, puzzle), strategy, solve, budget, result);
    });
    std::tie(trial.optimal, trial.cost, trial.length) =
        std::tie(found.optimal, found.cost, found.length);
  } else if (job == Job::kAll) {
    const auto list =
        Extend<ListOptions>(options, [&](auto& more) { more.optimal = options.optimal; });
    const auto listed = RunInto<ListResult>(trial, list, [&](Budget& budget, auto& result) {
      RunList(ModelFor(budget, puzzle), strategy, list, {}, budget, result);
    });
    trial.count = std::to_string(listed.count);
    trial.digest = FormatDigest(listed.digest);
  } else if (job == Job::kCount) {
    const auto count = Extend<CountOptions>(options, [&](auto& more) {
      more.optimal = options.optimal;
      more.by_length = options.by_length;
    });
    const auto counted = RunInto<CountResult>(trial, count, [&](Budget& budget, auto& result) {
      RunCount(ModelFor(budget, puzzle), strategy, count, budget, result);
    });
    trial.count = counted.count;
    uint64_t digest = 0;
    for (const auto& [length, number] : counted.by_length)
      digest += Mix(length + StateHash(number));
    if (options.by_length) trial.digest = FormatDigest(digest);
  } else {
    const auto explored = RunInto<ExploreResult>(trial, options, [&](Budget& budget, auto& result) {
      RunExplore(ModelFor(budget, puzzle, GoalUse::kIgnored), strategy, options, budget, result);
    });
    trial.count = std::to_string(explored.states);
    trial.digest = FormatDigest(StateHash(explored.layers));
  }
  return trial;
}

bool Agree(std::span<const Trial> trials) {
  return std::ranges::all_of(trials, [&](const Trial& a) {
    return a.reason != "internal" && a.reason != "plan" &&
           std::ranges::all_of(trials, [&](const Trial& b) {
             return !a.IsFinished() || !b.IsFinished() || AreConsistent(a, b);
           });
  });
}

CompareResult Compare(const Puzzle& puzzle, const CompareOptions& options) {
  CompareResult result;
  Guard(options, result, [&](Budget& /*budget*/) {
    const Model model =
        MakeModel(puzzle, options.job == Job::kExplore ? GoalUse::kIgnored : GoalUse::kNeeded);
    if (!options.own_strategies.empty() && options.job != Job::kSolve)
      throw BadInput("a strategy of your own can only solve");
    const auto add = [&](Trial trial, const std::string& name) {
      trial.strategy = name;
      if (options.on_trial) options.on_trial(trial);
      result.trials.push_back(std::move(trial));
      result.agree = Agree(result.trials);
      if (result.trials.back().reason == "interrupted")
        throw Failure(Status::kLimit, "interrupted", "interrupted");
    };
    for (const Entrant& entrant : EntrantsOf(options)) {
      Trial trial;
      if (entrant.strategy->Does(options.job)) {
        trial = RunTrial(puzzle, options.job, *entrant.strategy, entrant.options);
      } else {
        Unsupported(fmt::format("{} has no job {}", entrant.name, NameOf(options.job)))
            .Describe(trial);
      }
      trial.choice = entrant.choice;
      if (options.job == Job::kSolve) trial.choice.within = entrant.options.within;
      add(std::move(trial), entrant.name);
    }
    for (const OwnStrategy& own : options.own_strategies)
      add(RunOwnTrial(model, own, options), own.name);
    result.status = Status::kSolved;
  });
  return result;
}

}  // namespace decant
