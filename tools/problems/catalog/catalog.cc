#include "problems/catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "base/failure.h"

namespace decant::problems {
namespace {

constexpr std::array<Move, 6> kMoves = {
    {{kOutside, 0}, {kOutside, 1}, {0, kOutside}, {1, kOutside}, {0, 1}, {1, 0}}};

}  // namespace

Puzzle WithTap(std::vector<int64_t> capacities, std::string goal) {
  return {
      .capacities = std::move(capacities), .moves = {true, true, true}, .goal = std::move(goal)};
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

Objection PlayMoves(Scanner& output, int64_t count, const Phrasebook& phrases, Replay& replay) {
  for (int64_t step = 1; step <= count; ++step) {
    const Move move = ReadMove(output, phrases);
    if (replay.Play(move.from, move.to)) continue;
    // These puzzles have every kind of move, so only one that shifts no water is illegal.
    const bool is_dry = move.from != kOutside && replay.state()[move.from] == 0;
    return fmt::format("step {}: {} is {}, so nothing moves", step,
                       JugName(is_dry ? move.from : move.to), is_dry ? "empty" : "full");
  }
  if (replay.IsAtGoal()) return std::nullopt;
  return fmt::format("the plan ends at {}, which is not the goal", FormatState(replay.state()));
}

}  // namespace decant::problems
