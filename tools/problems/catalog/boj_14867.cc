#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace boj_14867 {

// Most states have neither bottle empty or full, and so cannot be reached.
Case RandomCase(Random& random, int64_t size) {
  const int64_t second = random.Between(2, std::clamp<int64_t>(size, 2, 100'000));
  const int64_t first = random.Between(1, second - 1);
  Case numbers{first, second, random.Between(0, first), random.Between(0, second)};
  const int64_t bottle = random.Between(0, 1);
  if (!random.OneIn(5)) numbers[2 + bottle] = random.OneIn(2) ? 0 : numbers[bottle];
  return numbers;
}

}  // namespace boj_14867

Problem Boj14867() {
  using namespace boj_14867;
  return {
      .name = "boj-14867",
      .summary = "the fewest moves to an exact state of two bottles with a tap",
      .fields = {{"a", 1, 100'000}, {"b", 2, 100'000}, {"c", 0, 100'000}, {"d", 0, 100'000}},
      .edges = {{2, 5, 2, 4},
                {3, 7, 3, 2},
                {1, 2, 0, 0},
                {1, 2, 1, 2},
                {3, 5, 2, 4},
                {2, 6, 0, 3},
                {4, 6, 2, 0},
                {3, 5, 0, 5}},
      .hardest = {{99'999, 100'000, 0, 50'000}, {1, 100'000, 1, 50'000}, {99'999, 100'000, 7, 7}},
      .answer =
          [](const Case& n, const Solver& solver) {
            return solver.FewestMoves(WithTap({n[0], n[1]}, FormatState(State{n[2], n[3]})), "-1");
          },
      .allows = [](const Case& n) { return n[0] < n[1] && n[2] <= n[0] && n[3] <= n[1]; },
      .random = RandomCase};
}

}  // namespace decant::problems
