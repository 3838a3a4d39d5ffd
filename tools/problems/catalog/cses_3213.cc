#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace cses_3213 {

constexpr Phrasebook kPhrases = {"FILL A", "FILL B", "EMPTY A", "EMPTY B", "MOVE A B", "MOVE B A"};

Puzzle PuzzleOf(const Case& numbers) {
  Puzzle puzzle = WithTap({numbers[0], numbers[1]}, fmt::format("{},_", numbers[2]));
  puzzle.cost = Cost::kMoved;
  return puzzle;
}

std::string Answer(const Case& numbers, const Solver& solver) {
  const auto best = solver.BestPlan(PuzzleOf(numbers));
  return best
             ? fmt::format("{} {}\n{}", best->length, best->cost, SpellMoves(best->moves, kPhrases))
             : "-1\n";
}

Objection Check(const Case& numbers, Scanner& output, const Solver& solver) {
  const auto best = solver.BestPlan(PuzzleOf(numbers));
  if (!best || output.PeekWord() == "-1") {
    if (output.Word("the answer") == "-1" && !best) return std::nullopt;
    return best ? "the amount can be measured" : "the amount cannot be measured";
  }
  const int64_t moves = output.Number("the number of moves");
  const int64_t water = output.Number("the water moved");
  Replay replay(PuzzleOf(numbers));
  if (Objection objection = PlayMoves(output, moves, kPhrases, replay)) return objection;
  if (replay.cost() != water)
    return fmt::format("the plan moves {} of water, not {}", replay.cost(), water);
  if (water != best->cost)
    return fmt::format("the plan moves {} of water, and {} is enough", water, best->cost);
  return std::nullopt;
}

}  // namespace cses_3213

Problem Cses3213() {
  using namespace cses_3213;
  return {.name = "cses-3213",
          .summary = "Water Containers Moves: the least water moved to leave x in A",
          .fields = {{"a", 1, 1000}, {"b", 1, 1000}, {"x", 1, 1000}},
          .edges = {{5, 3, 4},
                    {1, 1, 1},
                    {3, 5, 4},
                    {3, 5, 9},
                    {6, 4, 3},
                    {5, 3, 5},
                    {5, 3, 3},
                    {6, 1, 4},
                    {7, 1, 4},
                    {9, 2, 6}},
          .hardest = {{1000, 999, 500}, {1000, 1, 500}},
          .answer = Answer,
          .check = Check};
}

}  // namespace decant::problems
