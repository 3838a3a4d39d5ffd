// A case is the capacities, and then the goal.
#include <algorithm>
#include <sstream>

#include "base/failure.h"
#include "base/names.h"
#include "base/options.h"
#include "decant/verify.h"
#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace all_solutions {

constexpr uint64_t kMostGenerated = 2000;
constexpr size_t kLongestList = size_t{64} << 20;

Puzzle PuzzleOf(const Case& numbers) {
  const auto middle = numbers.begin() + std::ssize(numbers) / 2;
  State start(numbers.size() / 2);
  start[0] = numbers[0];
  return {.capacities = {numbers.begin(), middle},
          .start = start,
          .goal = FormatState(State(middle, numbers.end()))};
}

Case Read(Scanner& input) {
  Case numbers = ParseAmounts(input.Line("the capacities"), "capacities");
  const State goal = ParseAmounts(input.Line("the goal"), "goal");
  if (goal.size() != numbers.size()) throw BadInput("goal: it needs an amount for each jug");
  numbers.insert(numbers.end(), goal.begin(), goal.end());
  return numbers;
}

std::string Write(const Case& numbers) {
  const std::span all(numbers);
  return fmt::format("{}\n{}\n", fmt::join(all.first(all.size() / 2), " "),
                     fmt::join(all.last(all.size() / 2), " "));
}

std::string Answer(const Case& numbers, const Solver& solver) {
  std::string text;
  const ListResult result = ListLines(
      PuzzleOf(numbers), Extend<ListOptions>(solver.options(), [](auto&) {}), LineFormat::kText,
      [&](std::string_view lines) { return (text += lines).size() <= kLongestList; });
  RequireAnswer(result);
  if (!result.complete)
    throw Failure(Status::kLimit, "memory",
                  "gave up: the list is longer than 64 MiB; use decant all");
  return text.empty() ? "No solution\n" : text;
}

Objection Check(const Case& numbers, Scanner& output, const Solver& solver) {
  std::istringstream answer{std::string(output.Rest())};
  const VerifyResult result = Verify(
      PuzzleOf(numbers), answer,
      Extend<VerifyOptions>(solver.options(), [](auto& verify) { verify.expect = Expect::kAll; }));
  RequireAnswer(result);
  if (result.verdict == Verdict::kAccepted) return std::nullopt;
  if (result.verdict == Verdict::kUnreadable) throw BadInput(result.message);
  return fmt::format("{}: {}{}{}", NameOf(result.verdict), result.message,
                     result.example.empty() ? "" : ": ", FormatStates(result.example));
}

bool Allows(const Case& numbers) {
  const Puzzle puzzle = PuzzleOf(numbers);
  return std::ranges::min(puzzle.capacities) > 0 &&
         List(puzzle,
              Extend<ListOptions>(Options(), [](auto& list) { list.limit = kMostGenerated; }))
             .complete;
}

// The goal is where some pours lead, or now and then anywhere.
Case RandomCase(Random& random, int64_t size) {
  Case numbers{random.Between(2, std::clamp<int64_t>(size, 2, 30))};
  for (int64_t more = random.OneIn(6) ? 3 : 2; more > 0; --more)
    numbers.push_back(random.Between(1, numbers[0] - 1));
  Replay replay(Puzzle{.capacities = numbers});
  for (int64_t tries = random.Between(1, 60); tries > 0; --tries) {
    const auto from = static_cast<int>(random.Between(0, std::ssize(numbers) - 1));
    replay.Play(from, static_cast<int>(random.Between(0, std::ssize(numbers) - 1)));
  }
  State goal = replay.state();
  if (random.OneIn(6)) std::swap(goal[0], goal[1]);
  numbers.insert(numbers.end(), goal.begin(), goal.end());
  return numbers;
}

}  // namespace all_solutions

Problem AllSolutions() {
  using namespace all_solutions;
  return {.name = "all-solutions",
          .summary = "every way to pour from a full first jug to an exact state",
          .edges = {{8, 5, 3, 4, 4, 0},
                    {2, 1, 1, 2, 0, 0},
                    {2, 1, 1, 1, 1, 0},
                    {6, 4, 2, 3, 3, 0},
                    {8, 5, 3, 9, 0, 0},
                    {10, 7, 3, 5, 5, 0}},
          .hardest = {{12, 8, 5, 6, 6, 0}, {30, 17, 13, 15, 15, 0}},
          .answer = Answer,
          .check = Check,
          .allows = Allows,
          .read = Read,
          .write = Write,
          .random = RandomCase};
}

}  // namespace decant::problems
