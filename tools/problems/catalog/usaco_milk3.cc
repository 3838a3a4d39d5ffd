#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace usaco_milk3 {

std::string Answer(const Case& numbers, const Solver& solver) {
  std::vector<int64_t> amounts;
  for (int64_t amount = 0; amount <= numbers[2]; ++amount) {
    const Puzzle puzzle{.capacities = numbers,
                        .start = State{0, 0, numbers[2]},
                        .goal = FormatState(State{0, numbers[2] - amount, amount})};
    if (solver.BestPlan(puzzle)) amounts.push_back(amount);
  }
  return fmt::format("{}\n", fmt::join(amounts, " "));
}

}  // namespace usaco_milk3

Problem Boj2251() {
  using namespace usaco_milk3;
  return {.name = "boj-2251",
          .summary = "Mother's Milk with buckets of up to 200",
          .fields = {{"A", 1, 200}, {"B", 1, 200}, {"C", 1, 200}},
          .edges = {{8, 9, 10}, {2, 5, 10}, {1, 1, 1}, {5, 5, 5}, {9, 9, 4}, {4, 6, 8}, {7, 1, 3}},
          .hardest = {{99, 101, 200}, {199, 198, 200}},
          .answer = Answer};
}

Problem UsacoMilk3() {
  Problem problem = Boj2251();
  problem.name = "usaco-milk3";
  problem.summary = "Mother's Milk: what C can hold while A is empty";
  problem.statement = {{"A", 1, 20}, {"B", 1, 20}, {"C", 1, 20}};
  problem.hardest = {{9, 11, 20}, {19, 18, 20}};
  problem.file_stem = "milk3";
  return problem;
}

}  // namespace decant::problems
