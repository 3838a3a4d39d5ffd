#include "problems/solver.h"

#include <utility>

#include "base/failure.h"
#include "base/options.h"
#include "fmt/format.h"

namespace decant::problems {

void RequireAnswer(const Outcome& outcome) {
  if (outcome.status == Status::kLimit || outcome.status == Status::kError)
    throw Failure(outcome.status, outcome.reason, outcome.message);
}

Solver::Solver(Options options, void (*check)()) : options_(std::move(options)), check_(check) {
  options_.progress = [check, show = options_.progress](const Stats& stats) {
    check();
    if (show) show(stats);
  };
}

const Options& Solver::options() const {
  check_();
  return options_;
}

std::optional<SolveResult> Solver::BestPlan(const Puzzle& puzzle, bool summary) const {
  SolveResult result =
      Solve(puzzle, Extend<SolveOptions>(options(), [&](auto& solve) { solve.summary = summary; }));
  RequireAnswer(result);
  if (result.status == Status::kUnsolvable) return std::nullopt;
  return result;
}

std::string Solver::FewestMoves(const Puzzle& puzzle, std::string_view otherwise) const {
  const std::optional<SolveResult> best = BestPlan(puzzle, /*summary=*/true);
  return best ? fmt::format("{}\n", best->length) : fmt::format("{}\n", otherwise);
}

}  // namespace decant::problems
