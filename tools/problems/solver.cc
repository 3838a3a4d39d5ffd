#include "problems/solver.h"

#include <utility>

#include "base/failure.h"
#include "base/options.h"
#include "fmt/format.h"

namespace decant::problems {
namespace {

StateSpace RequireSpace(const Puzzle& puzzle) {
  const SpaceResult result = MakeSpace(puzzle);
  RequireAnswer(result);
  return result.space.value();
}

}  // namespace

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

Replay::Replay(const Puzzle& puzzle) : space_(RequireSpace(puzzle)), state_(space_.start()) {}

bool Replay::Play(int from, int to) {
  for (Successor& next : space_.Successors(state_)) {
    if (next.move.from != from || next.move.to != to) continue;
    state_ = std::move(next.state);
    cost_ += next.cost;
    return true;
  }
  return false;
}

}  // namespace decant::problems
