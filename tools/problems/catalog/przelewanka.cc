// A case is each glass's capacity and goal in turn.
#include <algorithm>

#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace przelewanka {

Case Read(Scanner& input) {
  Case numbers;
  for (int64_t left = input.Number("n"); left > 0; --left) {
    numbers.push_back(input.Number("a capacity", kLargestJug));
    numbers.push_back(input.Number("a goal"));
  }
  return numbers;
}

std::string Write(const Case& numbers) {
  std::string text = fmt::format("{}\n", numbers.size() / 2);
  for (size_t at = 0; at < numbers.size(); at += 2)
    text += fmt::format("{} {}\n", numbers[at], numbers[at + 1]);
  return text;
}

std::string Answer(const Case& numbers, const Solver& solver) {
  std::vector<int64_t> capacities;
  State goal;
  // Glasses that hold nothing do not count against the limit on jugs.
  for (size_t at = 0; at < numbers.size(); at += 2) {
    if (numbers[at] == 0 && numbers[at + 1] == 0) continue;
    capacities.push_back(numbers[at]);
    goal.push_back(numbers[at + 1]);
  }
  return goal.empty() ? "0\n" : solver.FewestMoves(WithTap(capacities, FormatState(goal)), "-1");
}

bool Allows(const Case& numbers) {
  for (size_t at = 0; at < numbers.size(); at += 2) {
    if (numbers[at + 1] > numbers[at]) return false;
  }
  return true;
}

// The statement sets no limits. These keep a plain breadth-first search to some 20,000 states.
Case RandomCase(Random& random, int64_t size) {
  constexpr std::array<int64_t, 5> kLargest = {1000, 1000, 40, 11, 6};
  const int64_t glasses = random.Between(1, std::clamp<int64_t>(size / 2, 2, 5));
  Case numbers;
  for (int64_t glass = 0; glass < glasses; ++glass) {
    const int64_t capacity = random.Between(0, std::min(size, kLargest.at(glasses - 1)));
    numbers.insert(numbers.end(), {capacity, random.OneIn(3) ? 0 : random.Between(0, capacity)});
  }
  return numbers;
}

}  // namespace przelewanka

Problem Przelewanka() {
  using namespace przelewanka;
  return {.name = "przelewanka",
          .summary = "the fewest moves to an exact state of n glasses with a tap",
          .edges = {{3, 1, 4, 2, 10, 0},
                    {},
                    {0, 0},
                    {5, 0},
                    {5, 5},
                    {5, 2},
                    {3, 0, 5, 0},
                    {0, 0, 3, 1, 5, 2},
                    {0, 0, 3, 0, 5, 4},
                    {2, 0, 6, 3},
                    {3, 3, 5, 5}},
          .hardest = {{10'000, 5000, 1, 1}, {7, 6, 6, 5, 5, 4, 4, 3, 3, 0}},
          .answer = Answer,
          .allows = Allows,
          .read = Read,
          .write = Write,
          .random = RandomCase};
}

}  // namespace decant::problems
