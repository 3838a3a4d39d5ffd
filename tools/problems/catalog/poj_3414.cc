#include <algorithm>

#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace poj_3414 {

constexpr Phrasebook kPhrases = {"FILL(1)", "FILL(2)",   "DROP(1)",
                                 "DROP(2)", "POUR(1,2)", "POUR(2,1)"};

Puzzle PuzzleOf(const Case& numbers) {
  return WithTap({numbers[0], numbers[1]}, fmt::format("any:{}", numbers[2]));
}

std::string Answer(const Case& numbers, const Solver& solver) {
  const auto best = solver.BestPlan(PuzzleOf(numbers));
  return best ? fmt::format("{}\n{}", best->length, SpellMoves(best->moves, kPhrases))
              : "impossible\n";
}

Objection Check(const Case& numbers, Scanner& output, const Solver& solver) {
  const auto best = solver.BestPlan(PuzzleOf(numbers));
  const std::string wanted = best ? std::to_string(best->length) : "impossible";
  const std::string given = output.Word("the number of moves");
  if (!output.Equal(given, wanted))
    return fmt::format("expected {}, got {}", Quote(wanted), Quote(given));
  Replay replay(PuzzleOf(numbers));
  return best ? PlayMoves(output, best->length, kPhrases, replay) : std::nullopt;
}

}  // namespace poj_3414

Problem Poj3414() {
  using namespace poj_3414;
  return {
      .name = "poj-3414",
      .summary = "Pots: a shortest plan that leaves C in either pot",
      .fields = {{"A", 1, 100}, {"B", 1, 100}, {"C", 1, 100}},
      .edges =
          {{3, 5, 4}, {1, 1, 1}, {3, 5, 3}, {3, 5, 5}, {2, 6, 3}, {4, 4, 2}, {5, 3, 1}, {6, 9, 3}},
      .hardest = {{99, 100, 50}, {98, 100, 51}},
      .answer = Answer,
      .check = Check,
      .allows = [](const Case& numbers) { return numbers[2] <= std::max(numbers[0], numbers[1]); }};
}

}  // namespace decant::problems
