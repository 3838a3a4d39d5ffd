#include "api/auto.h"
#include "api/engine.h"
#include "api/guard.h"
#include "fmt/format.h"
#include "model/relabeling.h"
#include "runtime/failure.h"
#include "text/names.h"
#include "verify/plan_check.h"

namespace decant {
namespace {

Finding Search(const SolveJob& job, const Strategy& strategy, std::string& picked) {
  if (strategy.IsAuto()) return SolveAutomatically(job, picked);
  return strategy.solve(job);
}

}  // namespace

void RunSolve(const Model& model, const Strategy& strategy, const SolveOptions& options,
              Budget& budget, SolveResult& result) {
  result.stats.strategy = strategy.name;
  if (!model.pricing.IsMoves() && !strategy.IsAuto() && !strategy.solves_any_cost) {
    throw Unsupported(fmt::format("{} finds the fewest moves, not the least water {}; try astar",
                                  strategy.name, model.pricing.Name()));
  }
  if (const auto proof = options.shortcuts ? FindCheapProof(model) : std::nullopt) {
    result.stats.strategy = "proof";
    return Disprove(*proof, result);
  }
  const std::optional<Relabeling> reduced =
      options.shortcuts ? std::optional(Reduce(model)) : std::nullopt;
  Finding finding = Search({reduced ? reduced->model : model, budget, !options.summary}, strategy,
                           result.stats.strategy);
  if (!finding.solved)
    return Disprove(ProofBySearch(model, finding.states, finding.cut_by_bound), result);

  if (reduced) {
    for (Move& move : finding.moves) move = reduced->Restore(move);
  }
  result.cost =
      finding.length_only ? *finding.length_only : CheckOwnPlan(model, finding.moves, budget);
  result.length = finding.length_only.value_or(std::ssize(finding.moves));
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
