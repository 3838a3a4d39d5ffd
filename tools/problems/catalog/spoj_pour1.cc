#include "problems/catalog/catalog.h"

namespace decant::problems {

Problem SpojPour1() {
  return {
      .name = "spoj-pour1",
      .summary = "Pouring water: the fewest moves that leave c in either vessel",
      .layout = Layout::kCountFirst,
      .fields = {{"a", 1, 40'000}, {"b", 1, 40'000}, {"c", 1, 40'000}},
      .edges = {{5, 2, 3},
                {2, 3, 4},
                {1, 1, 1},
                {2, 3, 6},
                {2, 6, 3},
                {4, 4, 4},
                {3, 5, 3},
                {3, 5, 5},
                {6, 9, 3}},
      .hardest = {{39'999, 40'000, 20'000}, {40'000, 1, 20'000}, {39'998, 40'000, 20'001}},
      .most_cases = 100,
      .answer =
          [](const Case& n, const Solver& solver) {
            return solver.FewestMoves(WithTap({n[0], n[1]}, fmt::format("any:{}", n[2])), "-1");
          },
      .write = [](const Case& numbers) { return fmt::format("{}\n", fmt::join(numbers, "\n")); }};
}

}  // namespace decant::problems
