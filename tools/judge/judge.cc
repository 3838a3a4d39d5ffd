#include "judge/judge.h"

#include <utility>

#include "judge/shrink.h"
#include "problems/problem.h"

namespace decant::judge {

Mark MarkOfRun(Json id, const Execution& run) {
  const bool is_clean = run.failure.empty();
  return {std::move(id),
          is_clean        ? "accepted"
          : run.timed_out ? "timeout"
                          : "crashed",
          run.failure, run.seconds, is_clean ? 1.0 : 0.0};
}

void KeepEvidence(Mark& mark, std::vector<std::string> command, std::string input,
                  const Expected& expected, const Execution& run) {
  constexpr size_t kMostShown = 2000;
  const auto shorten = [](std::string_view text) {
    return std::string(text.substr(0, kMostShown)) + (text.size() > kMostShown ? "\n...\n" : "");
  };
  mark.command = std::move(command);
  mark.input = std::move(input);
  mark.expected = {expected.heading, shorten(expected.text)};
  mark.run = {shorten(run.output), run.errors, run.failure, run.timed_out, run.seconds};
}

std::vector<Mark> JudgeOnProblem(const problems::Problem& problem, int64_t cases, uint64_t seed,
                                 const problems::Solver& solver, const Contestant& contestant) {
  using problems::Input;
  const auto attempt = [&](size_t number, const Input& input) {
    const std::string text = WriteInput(problem, input);
    const Execution run =
        contestant.uses_files
            ? ExecuteWithFiles(contestant.command, text, contestant.timeout, problem.file_stem)
            : Execute(contestant.command, text, contestant.timeout);
    Mark mark = MarkOfRun(number, run);
    if (const auto objection = mark.passed()
                                   ? CheckOutput(problem, input, run.output, solver).objection
                                   : std::nullopt)
      mark = {number, "wrong", *objection, run.seconds};
    if (!mark.passed()) {
      KeepEvidence(mark, contestant.command, text,
                   {"a right answer", AnswerInput(problem, input, solver)}, run);
    }
    return mark;
  };
  std::vector<Mark> marks;
  // A smaller input that is only just too slow would show the fault less clearly.
  const auto smaller = [&](const Input& input) {
    return marks.back().run.timed_out ? std::vector<Input>() : SmallerInputs(problem, input);
  };
  const auto still_fails = [&](const Input& input) {
    Mark mark = attempt(marks.size(), input);
    if (mark.passed()) return false;
    marks.back() = std::move(mark);
    return true;
  };
  GenerateInputs(problem, cases, seed, [&](const Input& input) {
    if (marks.emplace_back(attempt(marks.size() + 1, input)).passed() || contestant.keeps_going)
      return true;
    Shrink(input, smaller, still_fails);
    return false;
  });
  return marks;
}

}  // namespace decant::judge
