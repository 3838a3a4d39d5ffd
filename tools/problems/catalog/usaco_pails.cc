#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace usaco_pails {

// The pails start with 0, so the search ends there at the latest.
std::string Answer(const Case& numbers, const Solver& solver) {
  for (int64_t difference = 0;; ++difference) {
    for (const int64_t total : {numbers[3] - difference, numbers[3] + difference}) {
      Puzzle puzzle = WithTap({numbers[0], numbers[1]}, fmt::format("total:{}", total));
      puzzle.max_moves = numbers[2];
      if (solver.BestPlan(puzzle)) return fmt::format("{}\n", difference);
    }
  }
}

}  // namespace usaco_pails

Problem UsacoPails() {
  using namespace usaco_pails;
  return {.name = "usaco-pails",
          .summary = "Milk Pails (silver): how near M the total can get in K moves",
          .fields = {{"X", 1, 100}, {"Y", 1, 100}, {"K", 1, 100}, {"M", 1, 200}},
          .edges = {{14, 50, 2, 32},
                    {1, 1, 1, 1},
                    {2, 3, 5, 20},
                    {9, 10, 1, 1},
                    {3, 5, 1, 8},
                    {3, 5, 2, 8},
                    {4, 6, 9, 5},
                    {3, 5, 3, 2},
                    {3, 5, 5, 7},
                    {5, 3, 3, 6},
                    {3, 5, 7, 4},
                    {7, 11, 5, 4}},
          .hardest = {{99, 100, 100, 50}, {97, 89, 100, 143}},
          .file_stem = "pails",
          .answer = Answer};
}

}  // namespace decant::problems
