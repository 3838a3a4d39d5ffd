#include "api/auto.h"
#include "api/engine.h"
#include "api/guard.h"
#include "fmt/format.h"
#include "model/relabeling.h"
#include "runtime/failure.h"
#include "text/names.h"
#include "verify/plan_check.h"

namespace decant {

void RunSolve(const Model& model, const Strategy& strategy, const SolveOptions& options,
              Budget& budget, SolveResult& result) {
  result.stats.strategy = strategy.name;
  if (const auto proof = options.shortcuts ? FindCheapProof(model) : std::nullopt) {
    result.stats.strategy = "proof";
    return Disprove(*proof, result);
  }
  const Relabeling reduced = options.shortcuts ? Reduce(model) : Unchanged(model);
  const SolveJob job{reduced.model, budget, !options.summary, options.shortcuts, options.heuristic};
  Finding finding = RunMethod(strategy, &Strategy::solve, job, result.stats.strategy);
  if (!finding.solved)
    return Disprove(ProofBySearch(model, finding.states, finding.cut_by_bound), result);

  for (Move& move : finding.moves) move = reduced.Restore(move);
  result.cost =
      finding.effort_only ? finding.effort_only->cost : CheckOwnPlan(model, finding.moves, budget);
  result.length = finding.effort_only ? finding.effort_only->moves : std::ssize(finding.moves);
  result.optimal = finding.optimal;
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
