#include "api/auto.h"
#include "api/engine.h"
#include "api/forecasts.h"
#include "api/guard.h"
#include "base/failure.h"
#include "base/names.h"
#include "fmt/format.h"
#include "heuristics/guide.h"
#include "model/relabeling.h"
#include "search/incumbent.h"
#include "verify/plan_check.h"

namespace decant {

namespace {

// Someone who watches or guides a search wants one real strategy, on the puzzle as it was stated.
Finding SearchInTheOpen(const Model& model, const Strategy& asked, const SolveOptions& options,
                        Budget& budget, std::string& picked) {
  const Strategy& strategy = asked.IsAuto() ? FindStrategy("astar", Job::kSolve) : asked;
  const OwnHeuristic& own = options.own_heuristic;
  picked = strategy.name;
  if (options.trace && !strategy.is_traceable)
    throw Unsupported(fmt::format(
        "{} cannot be traced; bfs, dfs, iddfs, dijkstra, astar and idastar can", strategy.name));
  if (own.estimate && !strategy.is_guided)
    throw Unsupported(fmt::format("{} takes no heuristic; astar and idastar do", strategy.name));
  // Left open, the choice of heuristic could start the search a second time.
  const Heuristic heuristic = options.heuristic != Heuristic::kAuto ? options.heuristic
                              : StepsForSums(model, budget) != kEndlessSteps
                                  ? Heuristic::kSums
                                  : Heuristic::kReceivers;
  const SolveJob job{.model = model,
                     .budget = budget,
                     .heuristic = heuristic,
                     .tracer = options.trace ? &options.trace : nullptr,
                     .own_heuristic = own.estimate ? &own.estimate : nullptr};
  if (own.estimate && !own.admissible) budget.DistrustLowerBounds();
  Finding finding = RunMethod(strategy, &Strategy::solve, job, picked);
  finding.optimal &= !own.estimate || own.admissible;
  return finding;
}

// Arithmetic takes as long as a thousand steps, however short the plan, and most plans in bulk
// input are short (throughput).
Finding Search(const Strategy& strategy, const SolveJob& job, std::string& picked) {
  constexpr double kStepsBeforeArithmetic = 400;
  if (strategy.IsAuto() && UnlessThin(job).empty() && UnlessCostFollowsMoves(job).empty()) {
    SolveJob brief = job;
    brief.patience = kStepsBeforeArithmetic;
    try {
      if (Finding finding = SolveByBfs(brief); finding.solved) {
        picked = "bfs";
        return finding;
      }
    } catch (const StepLimitReached&) {
      // The bet is lost.
    } catch (const Failure& failure) {
      if (!failure.IsOutOfMemory()) throw;
    }
  }
  return RunMethod(strategy, &Strategy::solve, job, picked);
}

}  // namespace

void RunSolve(const Model& model, const Strategy& strategy, const SolveOptions& options,
              Budget& budget, SolveResult& result) {
  result.stats.strategy = strategy.name;
  const bool is_open = options.trace || options.own_heuristic.estimate;
  const bool has_shortcuts = options.shortcuts && !is_open;
  if (const auto proof = has_shortcuts ? FindCheapProof(model) : std::nullopt) {
    result.stats.strategy = "proof";
    return Disprove(*proof, result);
  }
  const Relabeling reduced = has_shortcuts ? Reduce(model) : Unchanged(model);
  SolveJob job{reduced.model, budget, !options.summary, has_shortcuts, options.heuristic};
  Incumbent incumbent(reduced.model,
                      options.within || strategy.optimal ? options.within : kAnyFactor, budget);
  job.incumbent = &incumbent;
  job.width = options.width;
  Finding finding = is_open
                        ? SearchInTheOpen(model, strategy, options, budget, result.stats.strategy)
                        : Search(strategy, job, result.stats.strategy);
  if (!finding.solved)
    return Disprove(ProofBySearch(model, finding.states, finding.cut_by_bound), result);

  for (Move& move : finding.moves) move = reduced.Restore(move);
  result.cost =
      finding.effort_only ? finding.effort_only->cost : CheckOwnPlan(model, finding.moves, budget);
  result.length = finding.effort_only ? finding.effort_only->moves : std::ssize(finding.moves);
  result.optimal = finding.optimal;
  if (options.within) result.lower_bound = finding.optimal ? result.cost : budget.lower_bound();
  result.start = model.start;
  if (!options.summary) result.moves = std::move(finding.moves);
  result.status = Status::kSolved;
}

SolveResult Solve(const Puzzle& puzzle, const SolveOptions& options) {
  SolveResult result;
  Guard(options, result, [&](Budget& budget) {
    RunSolve(MakeModel(puzzle), FindStrategy(options.strategy, Job::kSolve), options, budget,
             result);
  });
  return result;
}

}  // namespace decant
