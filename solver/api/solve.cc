#include "api/engine.h"
#include "base/failure.h"
#include "fmt/format.h"
#include "formats/strategy_name.h"
#include "model/relabeling.h"
#include "schedule/run_strategy.h"
#include "search/incumbent.h"
#include "verify/plan_check.h"

namespace decant {
namespace {

void CheckSolveOptions(const Strategy& strategy, const SolveOptions& options) {
  const OwnHeuristic& own = options.own_heuristic;
  if (options.within && !(*options.within >= 1))
    throw BadInput(fmt::format("within: {} is less than 1", *options.within));
  if (options.width < 0) throw BadInput(fmt::format("width: {} is negative", options.width));
  if (options.trace && (!strategy.is_traceable || options.heuristic == Heuristic::kPotentials)) {
    throw Unsupported(
        fmt::format("{}{} cannot be traced; bfs, dfs, iddfs, dijkstra, astar and idastar can",
                    strategy.name, strategy.is_traceable ? " with potentials" : ""));
  }
  if (strategy.name == "dfs" && options.within.value_or(kAnyFactor) != kAnyFactor)
    throw Unsupported("dfs proves no lower bound, so it takes no factor but any");
  if (own.estimate && !strategy.takes_heuristic)
    throw Unsupported(fmt::format("{} takes no heuristic; astar and idastar do", strategy.name));
  if (own.estimate && !own.admissible && options.within.value_or(kAnyFactor) != kAnyFactor)
    throw Unsupported("within: only an admissible heuristic can prove a factor");
}

// Replays the plan on the puzzle as it was stated, and fills in the result.
void Publish(const Model& model, const Relabeling& reduced, Finding finding, bool summary,
             Budget& budget, SolveResult& result) {
  for (Move& move : finding.moves) move = reduced.Restore(move);
  result.cost =
      finding.effort_only ? finding.effort_only->cost : CheckOwnPlan(model, finding.moves, budget);
  result.length = finding.length();
  result.start = model.start;
  if (!summary) result.moves = std::move(finding.moves);
}

}  // namespace

void RunSolve(const Model& model, const Strategy& asked, const SolveOptions& options,
              Budget& budget, SolveResult& result) {
  const OwnHeuristic& own = options.own_heuristic;
  // Someone who watches or guides a search wants one search.
  const Strategy& strategy =
      asked.IsAuto() && (options.trace || own.estimate) ? StrategyNamed("astar") : asked;
  result.stats.strategy = strategy.name;
  CheckSolveOptions(strategy, options);
  // A user's heuristic must get the puzzle's own states.
  const bool has_shortcuts = options.shortcuts && !own.estimate;
  if (const auto proof = has_shortcuts ? FindCheapProof(model) : std::nullopt) {
    result.stats.strategy = "proof";
    return Disprove(*proof, result);
  }

  const Relabeling reduced = has_shortcuts ? Reduce(model) : Unchanged(model);
  Incumbent incumbent(reduced.model,
                      options.within || strategy.optimal ? options.within : kAnyFactor, budget);
  if (own.estimate && !own.admissible) incumbent.set_ceiling(0);
  std::optional<Tracer> tracer;
  if (options.trace) tracer.emplace(reduced, options.trace, budget);
  const SolveJob job{.model = reduced.model,
                     .budget = budget,
                     .incumbent = incumbent,
                     .needs_plan = !options.summary,
                     .sorts_equal_jugs = has_shortcuts && strategy.merges_equal_jugs,
                     .heuristic = options.heuristic,
                     .width = options.width,
                     .weight = options.within.value_or(1),
                     .tracer = tracer ? &*tracer : nullptr,
                     .own_heuristic = own.estimate ? &own.estimate : nullptr};
  Finding finding;
  try {
    finding = RunSearch(strategy, job, result.stats.strategy);
  } catch (const Failure& failure) {
    if (failure.status() != Status::kLimit || incumbent.effort() == kEndless) throw;
    // The run's own limits have been reached, and would stop the replay too.
    Budget replay{Options()};
    Publish(model, reduced, incumbent.finding(), options.summary, replay, result);
    throw;
  }
  if (!finding.solved)
    return Disprove(ProofBySearch(model, finding.states, finding.cut_by_bound), result);

  const bool is_proved = finding.optimal && (!own.estimate || own.admissible);
  Publish(model, reduced, std::move(finding), options.summary, budget, result);
  if (is_proved) incumbent.RaiseLowerBound(result.cost);
  const int64_t bound = incumbent.lower_bound();
  if (bound > result.cost || (options.within && !incumbent.Accepts(result.cost, bound)))
    throw OwnFault(
        fmt::format("a plan of cost {} does not fit the lower bound {}", result.cost, bound));
  budget.ShowUpperBound(result.cost);
  result.optimal = is_proved || (options.within && incumbent.IsOptimal(result.cost, bound));
  if (options.within) result.lower_bound = bound;
  result.status = Status::kSolved;
}

SolveResult Solve(const Puzzle& puzzle, const SolveOptions& options) {
  SolveResult result;
  Guard(options, result, [&](Budget& budget) {
    SolveOptions chosen = options;
    const Strategy& strategy = ChooseStrategy(ParseStrategy(options.strategy), Job::kSolve, chosen);
    RunSolve(ModelFor(budget, puzzle), strategy, chosen, budget, result);
  });
  // A limit may have cut the replay of the plan short.
  if (result.start.empty()) result.stats.upper_bound.reset();
  return result;
}

}  // namespace decant
