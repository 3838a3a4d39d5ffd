#include "judge/judge.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace decant::judge {
namespace {

using problems::Case;
using problems::Input;
using problems::Problem;

constexpr std::chrono::seconds kTimeToShrink{10};

std::vector<Input> SmallerThan(const Problem& problem, const Input& input) {
  std::vector<Input> smaller;
  if (input.size() > 1) {
    for (const Case& numbers : input) smaller.push_back({numbers});
    for (auto left_out = std::ssize(input); left_out-- > 0;) {
      Input& rest = smaller.emplace_back(input);
      rest.erase(rest.begin() + left_out);
    }
    return smaller;
  }
  const Case& numbers = input[0];
  // Changes one number, or two together, as S = N + M needs.
  const auto offer = [&](size_t first, size_t second, int64_t less) {
    Case changed = numbers;
    changed[first] -= less;
    if (second != first) changed[second] -= less;
    if (less > 0 && std::ranges::min(changed) >= 0 && IsAllowed(problem, changed))
      smaller.push_back({changed});
  };
  Case halved = numbers;
  for (int64_t& number : halved) number /= 2;
  if (halved != numbers && IsAllowed(problem, halved)) smaller.push_back({halved});
  for (const int64_t share : {int64_t{2}, int64_t{8}, kLargestNumber}) {
    for (size_t first = 0; first < numbers.size(); ++first) {
      for (size_t second = 0; second <= first; ++second)
        offer(first, second, (numbers[first] + share - 1) / share);
    }
  }
  return smaller;
}

}  // namespace

Mark MarkOfRun(Json id, const Execution& run) {
  const bool is_clean = run.failure.empty();
  return {std::move(id),
          is_clean        ? "accepted"
          : run.timed_out ? "timeout"
                          : "crashed",
          run.failure, run.seconds, is_clean ? 1.0 : 0.0};
}

void KeepEvidence(Mark& mark, std::vector<std::string> command, std::string input,
                  std::string_view expected, const Execution& run) {
  constexpr size_t kMostShown = 2000;
  const auto shorten = [](std::string_view text) {
    return std::string(text.substr(0, kMostShown)) + (text.size() > kMostShown ? "\n...\n" : "");
  };
  mark.command = std::move(command);
  mark.input = std::move(input);
  mark.expected = shorten(expected);
  mark.run = {shorten(run.output), run.errors, run.failure, run.timed_out, run.seconds};
}

std::vector<Mark> JudgeOnProblem(const Problem& problem, const std::vector<Input>& inputs,
                                 const Contestant& contestant) {
  const auto attempt = [&](size_t number, const Input& input) {
    const std::string text = WriteInput(problem, input);
    const Execution run =
        contestant.uses_files
            ? ExecuteWithFiles(contestant.command, text, contestant.timeout, problem.file_stem)
            : Execute(contestant.command, text, contestant.timeout);
    Mark mark = MarkOfRun(number, run);
    if (const auto objection =
            mark.passed() ? CheckOutput(problem, input, run.output).objection : std::nullopt)
      mark = {number, "wrong", *objection, run.seconds};
    if (!mark.passed())
      KeepEvidence(mark, contestant.command, text, AnswerInput(problem, input), run);
    return mark;
  };
  std::vector<Mark> marks;
  for (const Input& input : inputs) {
    if (!marks.emplace_back(attempt(marks.size() + 1, input)).passed() && !contestant.keeps_going)
      break;
  }
  if (contestant.keeps_going || marks.back().passed()) return marks;

  // A smaller input that is only just too slow would show the fault less clearly.
  const auto deadline = std::chrono::steady_clock::now() + kTimeToShrink;
  Input failing = inputs[marks.size() - 1];
  for (bool shrank = true; std::exchange(shrank, false) && !marks.back().run.timed_out;) {
    for (const Input& input : SmallerThan(problem, failing)) {
      if (std::chrono::steady_clock::now() > deadline) break;
      Mark mark = attempt(marks.size(), input);
      if (mark.passed()) continue;
      marks.back() = std::move(mark);
      failing = input;
      shrank = true;
      break;
    }
  }
  return marks;
}

}  // namespace decant::judge
