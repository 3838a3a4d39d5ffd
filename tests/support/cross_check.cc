#include "support/cross_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "api/engine.h"
#include "base/digest.h"
#include "base/names.h"
#include "fmt/format.h"
#include "formats/puzzle_json.h"
#include "schedule/schedules.h"
#include "state/goal_states.h"
#include "support/oracle.h"

namespace decant::testing {
namespace {

using oracle::Solution;

// A bitmap for jugs near 10^9 does not fit, which is no fault.
constexpr uint64_t kMemory = uint64_t{64} << 20;

// Shrinks the shares, and with them the first stage's head start, to between 5 and 5,000 steps.
// They vary with the puzzle, so that each search is sometimes the one that wins.
Schedule InShortTurns(Schedule stages, const Model& model) {
  uint64_t random = StateHash(model.capacities) + StateHash(model.start);
  for (Stage& stage : stages)
    stage.share *= std::ldexp(1e-5, static_cast<int>((random = Mix(random)) % 11));
  return stages;
}

Strategy AutoInShortTurns() {
  Strategy strategy = AutoStrategy();
  strategy.solve.schedule = [](const SolveJob& job) {
    return InShortTurns(RivalsForAPlan(job), job.model);
  };
  strategy.graph.schedule = [](const GraphJob& job) {
    return InShortTurns(ScheduleGraph(job), job.model());
  };
  return strategy;
}

class Checker {
 public:
  Checker(const Puzzle& puzzle, const CrossCheckSettings& settings)
      : puzzle_(puzzle), settings_(settings), oracle_(puzzle), model_(MakeModel(puzzle)) {
    options_.threads = settings.threads;
    options_.shortcuts = settings.shortcuts;
    options_.memory_limit = kMemory;
    // Tables of sums for jugs near 10^9 do not fit.
    if (std::ranges::max(model_.capacities) < 1000) options_.heuristic = settings.heuristic;
  }

  CrossCheckReport Run() {
    const auto best = oracle_.Best();
    const auto layers = oracle_.Layers(SIZE_MAX).value_or(std::vector<std::vector<State>>());
    const auto all = oracle_.AllSolutions(settings_.most_paths);
    const auto optimal = all ? oracle_.OnlyOptimal(*all) : std::vector<Solution>();
    report_.was_listed = all.has_value();
    report_.is_solvable = best.has_value();
    for (const Strategy& strategy : settings_.strategies) {
      strategy_ = &strategy;
      // Listing millions of goal states would take most of a long run, and more than its memory.
      const bool is_slow = strategy.name == "bi-astar" && CountGoalCandidates(model_) > 20'000;
      if (strategy.Does(Job::kSolve) && !is_slow) CheckSolve(best, std::nullopt);
      if (strategy.IsAuto() || strategy.name == "astar" || strategy.name == "beam") {
        for (const double within : {1.0, 1.3, kAnyFactor}) CheckSolve(best, within);
      }
      if (strategy.Does(Job::kExplore)) CheckExplore(layers);
      for (const bool only_optimal : {false, true}) {
        if (all && strategy.Does(Job::kAll)) CheckList(only_optimal ? optimal : *all, only_optimal);
        if (all && strategy.Does(Job::kCount))
          CheckCount(only_optimal ? optimal : *all, only_optimal);
      }
    }
    return report_;
  }

 private:
  void Require(bool holds, std::string_view what) {
    if (holds) return;
    report_.faults.push_back(fmt::format("{}: wrong {}, with {} threads and shortcuts {}, on {}",
                                         strategy_->name, what, settings_.threads,
                                         settings_.shortcuts, Describe(puzzle_)));
  }

  // Returns whether the strategy applied, and gave the right status.
  template <class Call>
  bool Ask(Job job, Outcome& outcome, Status expected, const Call& call) {
    Guard(options_, outcome, call);
    const bool must_apply = strategy_->IsAuto() || strategy_->name == "dfs" ||
                            (strategy_->name == "bfs" && model_.pricing.IsMoves());
    if (outcome.reason == "unsupported" && (!must_apply || RefusesTheHeuristic(outcome)))
      return false;
    if (outcome.reason == "memory" && strategy_->name == "bitmap" &&
        std::ranges::max(puzzle_.capacities) > 100)
      return false;
    ++report_.runs[fmt::format("{} {}", NameOf(job), strategy_->name)];
    const std::vector<StageStats>& stages = outcome.stats.stages;
    // A list or a count always has a stage that walks the graph, after those that build it.
    if (strategy_->graph.schedule != nullptr && stages.size() > (job == Job::kSolve ? 1 : 2)) {
      for (const StageStats& stage : stages)
        report_.turns[stage.strategy] += stage.expanded > 0 ? 1 : 0;
    }
    Require(outcome.status == expected, "status (" + outcome.message + ")");
    return outcome.status == expected;
  }

  bool RefusesTheHeuristic(const Outcome& outcome) const {
    return options_.heuristic == Heuristic::kPotentials &&
           outcome.message.starts_with("the heuristic") && !UnlessPotentialsApply(model_).empty();
  }

  Status Solvability() const { return report_.is_solvable ? Status::kSolved : Status::kUnsolvable; }

  void CheckSolve(const std::optional<oracle::CostAndLength>& best, std::optional<double> within) {
    SolveResult result;
    const auto options =
        Extend<SolveOptions>(options_, [&](auto& solve) { solve.within = within; });
    if (!Ask(Job::kSolve, result, Solvability(),
             [&](Budget& budget) { RunSolve(model_, *strategy_, options, budget, result); }) ||
        !best)
      return;
    const Solution states = StatesOf(result.start, result.moves);
    Require(oracle_.IsSolution(states), "plan");
    Require(oracle_.Measure(states) == std::pair(result.cost, result.length), "cost of its plan");
    Require(result.optimal || !strategy_->optimal || within, "optimal flag");
    Require(result.stats.lower_bound <= best->first, "lower bound");
    if (within && *within != kAnyFactor) {
      const auto tenths = static_cast<int64_t>(std::round(*within * 10));
      Require(10 * result.cost <= tenths * result.lower_bound.value(), "factor");
    }
    Require(!result.optimal || std::pair(result.cost, result.length) == *best, "optimum");
  }

  void CheckExplore(const std::vector<std::vector<State>>& layers) {
    ExploreResult result;
    const Model model = MakeModel(puzzle_, GoalUse::kIgnored);
    if (!Ask(Job::kExplore, result, Status::kExplored,
             [&](Budget& budget) { RunExplore(model, *strategy_, options_, budget, result); }))
      return;
    Require(std::ranges::equal(result.layers, layers, {}, {},
                               [](const auto& layer) { return layer.size(); }),
            "layers");
    Require(std::ranges::count(layers.back(), result.farthest) == 1, "farthest state");
  }

  void CheckList(const std::vector<Solution>& expected, bool optimal) {
    enum class Mode { kInOrder, kAnyOrder, kDigestOnly };
    for (const Mode mode : {Mode::kInOrder, Mode::kAnyOrder, Mode::kDigestOnly}) {
      if (mode != Mode::kInOrder && (optimal || expected.empty())) return;
      const auto options = Extend<ListOptions>(options_, [&](ListOptions& list) {
        list.optimal = optimal;
        list.order = mode == Mode::kAnyOrder ? Order::kAny : Order::kShortest;
        if (mode == Mode::kAnyOrder && expected.size() % 2 == 0) list.limit = expected.size();
      });
      std::vector<Solution> listed;
      const SolutionVisitor keep = [&](std::span<const State> states) {
        listed.emplace_back(states.begin(), states.end());
        return true;
      };
      ListResult result;
      const auto call = [&](Budget& budget) {
        RunList(model_, *strategy_, options, mode == Mode::kDigestOnly ? SolutionVisitor() : keep,
                budget, result);
      };
      if (!Ask(Job::kAll, result, Solvability(), call)) return;
      Require(result.complete && result.count == expected.size() &&
                  result.digest == oracle::Digest(expected),
              "summary");
      if (mode == Mode::kInOrder) Require(listed == expected, "solutions in order");
      if (mode == Mode::kAnyOrder) Require(Sorted(listed) == Sorted(expected), "set of solutions");
    }
  }

  void CheckCount(const std::vector<Solution>& expected, bool optimal) {
    std::map<int64_t, uint64_t> lengths;
    for (const Solution& solution : expected) ++lengths[std::ssize(solution) - 1];
    std::vector<std::pair<int64_t, std::string>> by_length;
    by_length.reserve(lengths.size());
    for (const auto& [length, count] : lengths)
      by_length.emplace_back(length, std::to_string(count));
    for (const bool wants_lengths : {true, false}) {
      const auto options = Extend<CountOptions>(options_, [&](CountOptions& count) {
        count.optimal = optimal;
        count.by_length = wants_lengths;
      });
      CountResult result;
      if (!Ask(Job::kCount, result, Solvability(),
               [&](Budget& budget) { RunCount(model_, *strategy_, options, budget, result); }))
        return;
      Require(result.exact && result.count == std::to_string(expected.size()), "count");
      if (wants_lengths) Require(result.by_length == by_length, "counts by length");
    }
  }

  static std::vector<Solution> Sorted(std::vector<Solution> solutions) {
    std::ranges::sort(solutions);
    return solutions;
  }

  const Puzzle& puzzle_;
  const CrossCheckSettings& settings_;
  const oracle::Oracle oracle_;
  const Model model_;
  Options options_;
  const Strategy* strategy_ = nullptr;
  CrossCheckReport report_;
};

}  // namespace

CrossCheckReport CrossCheck(const Puzzle& puzzle, const CrossCheckSettings& settings) {
  return Checker(puzzle, settings).Run();
}

CrossCheckReport CrossCheckRandomPuzzle(uint64_t seed, size_t most_paths, Puzzle (*draw)(uint64_t),
                                        std::optional<Heuristic> heuristic) {
  constexpr std::array kThreads = {1, 1, 1, 1, 1, 2, 7};
  std::vector<Strategy> strategies;
  std::ranges::copy_if(Strategies(), std::back_inserter(strategies), [&](const Strategy& row) {
    return !heuristic || row.IsAuto() || row.takes_heuristic || row.name == "beam";
  });
  // As stages of `auto` they do.
  for (Strategy& row : strategies) row.merges_equal_jugs = true;
  const Puzzle puzzle = draw(seed);
  // Large jugs are for `arithmetic`, which takes no turns.
  if (seed % 4 == 0 && std::ranges::max(MakeModel(puzzle).capacities) < 1000)
    strategies.push_back(AutoInShortTurns());
  return CrossCheck(puzzle,
                    {.threads = kThreads.at(seed % kThreads.size()),
                     .shortcuts = seed % 2 == 0,
                     .most_paths = most_paths,
                     .strategies = strategies,
                     .heuristic = heuristic.value_or(static_cast<Heuristic>(seed / 2 % 4))});
}

std::string Describe(const Puzzle& puzzle) { return Dump(PuzzleToJson(puzzle)); }

}  // namespace decant::testing
