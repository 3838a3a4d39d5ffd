#include "problems/generator.h"

#include <algorithm>
#include <bit>

namespace decant::problems {
namespace {

constexpr int64_t kSmall = 12;
constexpr int64_t kCasesInOneInput = 5;

Case RandomCase(const Problem& problem, const std::vector<Field>& fields, Random& random,
                int64_t size) {
  for (;;) {
    Case numbers;
    if (problem.random != nullptr) {
      numbers = problem.random(random, size);
    } else {
      // A shared factor gives cases with no solution, which chance alone seldom does.
      const int64_t factor = random.OneIn(4) ? random.Between(2, 6) : 1;
      for (const Field& field : fields) {
        const int64_t number =
            random.Between(field.least, std::clamp(size, field.least, field.most));
        numbers.push_back(numbers.size() < 2 ? number - number % factor : number);
      }
    }
    if (IsWithin(fields, numbers) && (problem.allows == nullptr || problem.allows(numbers)))
      return numbers;
  }
}

// A seed draws from the fields' ranges, as released. A case outside the statement is drawn again.
void KeepToTheStatement(const Problem& problem, Input& input, Random& random, int64_t size) {
  for (Case& numbers : input) {
    if (!IsAllowed(problem, numbers))
      numbers = RandomCase(problem, problem.statement, random, size);
  }
}

}  // namespace

std::vector<Input> GenerateInputs(const Problem& problem, int64_t count, uint64_t seed) {
  std::vector<Input> inputs;
  for (const Case& edge : problem.edges) inputs.push_back({edge});
  Random random(seed);
  Random spare(~seed);
  int64_t largest = 1000;
  for (const Field& field : problem.fields) largest = std::max(largest, field.most);
  const int64_t between = count - std::ssize(problem.edges) - std::ssize(problem.hardest);
  for (int64_t index = 0; index < between; ++index) {
    // A third are small. The rest double in size, up to the largest.
    const int64_t doublings = std::bit_width(static_cast<uint64_t>(largest / kSmall)) + 1;
    const int64_t stage = std::max<int64_t>(0, 3 * index - between) * doublings / (2 * between);
    Input& input = inputs.emplace_back();
    const bool takes_many = problem.layout != Layout::kOneCase && stage > 0;
    for (int64_t left = takes_many ? kCasesInOneInput : 1; left > 0; --left) {
      input.push_back(RandomCase(problem, problem.fields, random, kSmall << stage));
    }
    if (!problem.statement.empty()) KeepToTheStatement(problem, input, spare, kSmall << stage);
  }
  for (const Case& hard : problem.hardest) inputs.push_back({hard});
  inputs.resize(count);
  return inputs;
}

}  // namespace decant::problems
