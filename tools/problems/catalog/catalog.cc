#include "problems/catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "base/options.h"

namespace decant::problems {
namespace {

constexpr std::array<Move, 6> kMoves = {
    {{kOutside, 0}, {kOutside, 1}, {0, kOutside}, {1, kOutside}, {0, 1}, {1, 0}}};

Options search_options;
void (*check_whole_run)() = [] {};

}  // namespace

Puzzle WithTap(std::vector<int64_t> capacities, std::string goal) {
  return {
      .capacities = std::move(capacities), .moves = {true, true, true}, .goal = std::move(goal)};
}

const Options& SearchOptions() {
  check_whole_run();
  return search_options;
}

void SetSearchOptions(Options options, void (*check)()) {
  options.progress = [check, show = options.progress](const Stats& stats) {
    check();
    if (show) show(stats);
  };
  search_options = std::move(options);
  check_whole_run = check;
}

void RequireAnswer(const Outcome& outcome) {
  if (outcome.status == Status::kLimit || outcome.status == Status::kError) {
    throw Failure(outcome.status, outcome.reason, outcome.message);
  }
}

std::optional<SolveResult> BestPlan(const Puzzle& puzzle) {
  SolveResult result = Solve(puzzle, Extend<SolveOptions>(SearchOptions(), [](auto&) {}));
  RequireAnswer(result);
  if (result.status == Status::kUnsolvable) return std::nullopt;
  return result;
}

std::string FewestMoves(const Puzzle& puzzle, std::string_view otherwise) {
  const SolveResult result = Solve(
      puzzle, Extend<SolveOptions>(SearchOptions(), [](auto& solve) { solve.summary = true; }));
  RequireAnswer(result);
  return result.status == Status::kSolved ? fmt::format("{}\n", result.length)
                                          : fmt::format("{}\n", otherwise);
}

std::string SpellMoves(const std::vector<Move>& moves, const Phrasebook& phrases) {
  std::string text;
  for (const Move& move : moves) {
    text += fmt::format(
        "{}\n", phrases.at(std::ranges::find(kMoves, Move{move.from, move.to}) - kMoves.begin()));
  }
  return text;
}

Move ReadMove(Scanner& output, const Phrasebook& phrases) {
  const std::string_view line = output.Line("a move");
  const auto* phrase = std::ranges::find_if(
      phrases, [&](std::string_view known) { return output.Equal(line, known); });
  if (phrase == phrases.end()) throw BadInput(Quote(line) + " is not a move");
  return kMoves.at(phrase - phrases.begin());
}

Objection PlayMoves(Scanner& output, int64_t count, const Phrasebook& phrases, Player& player) {
  for (int64_t step = 1; step <= count; ++step) {
    const Move move = ReadMove(output, phrases);
    if (const auto broken = player.Play(move.from, move.to))
      return fmt::format("step {}: {}", step, *broken);
  }
  if (player.IsAtGoal()) return std::nullopt;
  return fmt::format("the plan ends at {}, which is not the goal", FormatState(player.state()));
}

}  // namespace decant::problems
