#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace leetcode_365 {

std::string Answer(const Case& numbers, const Solver& solver) {
  const Puzzle puzzle = WithTap({numbers[0], numbers[1]}, fmt::format("total:{}", numbers[2]));
  return solver.BestPlan(puzzle, /*summary=*/true) ? "true\n" : "false\n";
}

}  // namespace leetcode_365

Problem Leetcode365() {
  using namespace leetcode_365;
  return {.name = "leetcode-365",
          .summary = "Water and Jug Problem: whether two jugs can hold the target together",
          .fields = {{"x", 0, 1'000'000}, {"y", 0, 1'000'000}, {"target", 0, 1'000'000}},
          .statement = {{"x", 1, 1000}, {"y", 1, 1000}, {"target", 1, 1000}},
          .edges = {{3, 5, 4},
                    {6, 7, 20},
                    {1, 1, 1},
                    {1, 1, 2},
                    {2, 2, 1},
                    {2, 1, 2},
                    {3, 5, 8},
                    {1, 2, 3},
                    {2, 6, 5},
                    {4, 6, 8},
                    {6, 9, 4},
                    {3, 5, 9}},
          .hardest = {{999, 1000, 500}, {998, 1000, 501}, {1, 1000, 500}},
          .returns_values = true,
          .answer = Answer};
}

}  // namespace decant::problems
