#include <algorithm>
#include <bit>

#include "decant/puzzle.h"
#include "problems/problem.h"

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

// A case outside the statement's limits is replaced from a second random stream, which leaves the
// seed's other cases as they are.
void KeepToTheStatement(const Problem& problem, Input& input, Random& random, int64_t size) {
  for (Case& numbers : input) {
    if (!IsAllowed(problem, numbers))
      numbers = RandomCase(problem, problem.statement, random, size);
  }
}

}  // namespace

void GenerateInputs(const Problem& problem, int64_t count, uint64_t seed,
                    const std::function<bool(const Input&)>& visit) {
  int64_t given = 0;
  const auto give = [&](const Input& input) { return visit(input) && ++given < count; };
  for (const Case& edge : problem.edges) {
    if (!give({edge})) return;
  }
  Random random(seed);
  Random spare(~seed);
  int64_t largest = 1000;
  for (const Field& field : problem.fields) largest = std::max(largest, field.most);
  const int64_t between = count - std::ssize(problem.edges) - std::ssize(problem.hardest);
  for (int64_t index = 0; index < between; ++index) {
    // A third are small. The rest double in size, up to the largest.
    const int64_t doublings = std::bit_width(static_cast<uint64_t>(largest / kSmall)) + 1;
    const int64_t stage = std::max<int64_t>(0, 3 * index - between) * doublings / (2 * between);
    Input input;
    const bool takes_many = problem.layout != Layout::kOneCase && stage > 0;
    for (int64_t left = takes_many ? kCasesInOneInput : 1; left > 0; --left) {
      input.push_back(RandomCase(problem, problem.fields, random, kSmall << stage));
    }
    if (!problem.statement.empty()) KeepToTheStatement(problem, input, spare, kSmall << stage);
    if (!give(input)) return;
  }
  for (const Case& hard : problem.hardest) {
    if (!give({hard})) return;
  }
}

}  // namespace decant::problems
