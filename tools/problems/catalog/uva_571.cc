#include <numeric>

#include "base/failure.h"
#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace uva_571 {

constexpr Phrasebook kPhrases = {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"};

Puzzle PuzzleOf(const Case& numbers) {
  return WithTap({numbers[0], numbers[1]}, fmt::format("_,{}", numbers[2]));
}

std::string Answer(const Case& numbers, const Solver& solver) {
  const auto best = solver.BestPlan(PuzzleOf(numbers));
  if (!best)
    throw BadInput(fmt::format("{} has no solution, which this problem does not allow",
                               fmt::join(numbers, " ")));
  return SpellMoves(best->moves, kPhrases) + "success\n";
}

Objection Check(const Case& numbers, Scanner& output, const Solver& /*solver*/) {
  // The statement's section on output allows either jug.
  Replay replay(WithTap({numbers[0], numbers[1]}, fmt::format("any:{}", numbers[2])));
  while (!output.Equal(output.PeekWord(), "success")) {
    // The one rule that a move could break is to shift no water, and the statement allows that.
    const Move move = ReadMove(output, kPhrases);
    replay.Play(move.from, move.to);
  }
  output.Word("success");
  return PlayMoves(output, 0, kPhrases, replay);
}

}  // namespace uva_571

Problem Uva571() {
  using namespace uva_571;
  return {.name = "uva-571",
          .summary = "Jugs: any plan that leaves N in either jug",
          .layout = Layout::kUntilEnd,
          .fields = {{"Ca", 1, 1000}, {"Cb", 1, 1000}, {"N", 1, 1000}},
          .edges = {{3, 5, 4}, {5, 7, 3}, {1, 1, 1}, {3, 5, 5}, {3, 5, 3}, {3, 5, 1}, {1, 7, 6}},
          .hardest = {{999, 1000, 500}, {1, 1000, 500}},
          .answer = Answer,
          .check = Check,
          .allows = [](const Case& n) {
            return n[0] <= n[1] && n[2] <= n[1] && std::gcd(n[0], n[1]) == 1;
          }};
}

}  // namespace decant::problems
