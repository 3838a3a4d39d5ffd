#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace uva_10603 {

// The first jug starts with 0, so the search ends there at the latest.
std::string Answer(const Case& numbers, const Solver& solver) {
  for (int64_t amount = numbers[3];; --amount) {
    const auto best = solver.BestPlan({.capacities = {numbers[0], numbers[1], numbers[2]},
                                       .start = State{0, 0, numbers[2]},
                                       .goal = fmt::format("any:{}", amount),
                                       .cost = Cost::kPoured});
    if (best) return fmt::format("{} {}\n", best->cost, amount);
  }
}

}  // namespace uva_10603

Problem Uva10603() {
  using namespace uva_10603;
  return {.name = "uva-10603",
          .summary = "Fill: the least water poured to measure d, or the most below it",
          .layout = Layout::kCountFirst,
          .fields = {{"a", 1, 200}, {"b", 1, 200}, {"c", 1, 200}, {"d", 1, 200}},
          .edges = {{2, 3, 4, 2},
                    {96, 97, 199, 62},
                    {1, 1, 1, 1},
                    {2, 3, 4, 4},
                    {2, 3, 4, 20},
                    {4, 6, 8, 1},
                    {2, 4, 6, 3},
                    {9, 9, 4, 3},
                    {1, 12, 15, 7},
                    {1, 4, 6, 2}},
          .hardest = {{99, 101, 200, 100}, {199, 198, 200, 100}},
          .answer = Answer};
}

}  // namespace decant::problems
