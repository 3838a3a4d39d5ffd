#include "base/failure.h"
#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace hdu_1495 {

bool Allows(const Case& numbers) { return numbers[0] == numbers[1] + numbers[2]; }

std::string Answer(const Case& numbers, const Solver& solver) {
  if (!Allows(numbers)) throw BadInput(fmt::format("{}: S must be N + M", fmt::join(numbers, " ")));
  return solver.FewestMoves({.capacities = numbers}, "NO");
}

}  // namespace hdu_1495

Problem Hdu1495() {
  using namespace hdu_1495;
  return {.name = "hdu-1495",
          .summary = "the fewest pours that halve a bottle, with two cups that hold it together",
          .layout = Layout::kUntilZeros,
          .fields = {{"S", 2, 100}, {"N", 1, 100}, {"M", 1, 100}},
          .edges = {{7, 4, 3},
                    {4, 1, 3},
                    {2, 1, 1},
                    {8, 5, 3},
                    {6, 2, 4},
                    {8, 6, 2},
                    {10, 5, 5},
                    {12, 3, 9}},
          .hardest = {{100, 51, 49}, {100, 1, 99}},
          .answer = Answer,
          .allows = Allows};
}

}  // namespace decant::problems
