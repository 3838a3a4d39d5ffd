#include "judge/judge.h"

#include "absl/strings/str_split.h"
#include "cli/console.h"
#include "cli/problem_arguments.h"
#include "problems/generator.h"

namespace decant::cli {
namespace {

constexpr size_t kMostShown = 2000;

std::string Shorten(const std::string& text) {
  return text.size() <= kMostShown ? text : text.substr(0, kMostShown) + "\n...\n";
}

std::string Section(std::string_view heading, const std::string& text) {
  std::string section = fmt::format("{}:\n", heading);
  const std::string shown(Trim(judge::Printable(Shorten(text))));
  for (const auto line : absl::StrSplit(shown, '\n')) section += "  " + std::string(line) + "\n";
  return section;
}

// Pipes the input into the program again.
std::string RepeatCommand(const std::string& input, const std::vector<std::string>& command) {
  std::vector<std::string> words = absl::StrSplit(input, '\n', absl::SkipEmpty());
  words.insert(words.begin(), {"printf", "%s\\n"});
  return judge::ShellQuote(words) + " | " + judge::ShellQuote(command);
}

int RunJudgeCommand(const Arguments& arguments) {
  const std::vector<std::string>& command = arguments.after_dashes;
  if (command.empty()) throw BadInput("no program was given; put its command after --");
  const problems::Problem& problem = ReadProblem(arguments, 1);
  const int64_t cases =
      arguments.Number("--cases", 1, kMostCases).value_or(problems::kDefaultCases);
  const int64_t seed = arguments.Number("--seed").value_or(1);
  const double timeout = arguments.Seconds("--timeout").value_or(2);
  const judge::Judgement judgement =
      judge::Judge(problem, GenerateInputs(problem, cases, seed), command, timeout);

  const size_t passed = judgement.seconds.size() - (judgement.failure ? 1 : 0);
  Json json = {{"verdict", judgement.failure ? "failed" : "accepted"},
               {"problem", problem.name},
               {"cases", cases},
               {"passed", passed}};
  std::string text = fmt::format("{}: all {} passed\n", problem.name, Plural(cases, "case"));
  if (const auto& failure = judgement.failure) {
    const std::string input = WriteInput(problem, failure->input);
    const std::string expected = AnswerInput(problem, failure->input);
    const std::string repeat = RepeatCommand(input, command);
    const std::string rerun =
        fmt::format("decant judge {} --cases {} --seed {} --timeout {:g} -- {}", problem.name,
                    cases, seed, timeout, judge::ShellQuote(command));
    json.update({{"message", failure->objection},
                 {"input", input},
                 {"expected", Shorten(expected)},
                 {"output", Shorten(failure->run.output)},
                 {"repeat", repeat}});
    text = fmt::format("{}: case {} of {} failed: {}\n", problem.name, passed + 1, cases,
                       judge::Printable(failure->objection)) +
           Section("input", input) +
           Section(problem.check != nullptr ? "expected, for example" : "expected", expected) +
           Section("got", failure->run.output) +
           (failure->run.errors.empty() ? "" : Section("standard error", failure->run.errors)) +
           fmt::format("to repeat this input:\n  {}\nto repeat the run:\n  {}\n", repeat, rerun);
  }
  Print(arguments.json() ? Dump(json) + "\n" : text);
  if (const auto path = arguments.Text("--junit"))
    WriteFile(*path, ToJunit(judgement, std::string(problem.name), text));
  return judgement.failure ? kWrongAnswer : kAnswered;
}

}  // namespace

Command JudgeCommand() {
  return {"judge",
          "run a program on a problem's inputs, and shrink its first failure",
          "the problem; then -- and the program's command",
          {{"--cases", "N", "default: 100"},
           {"--seed", "N", "default: 1"},
           {"--timeout", "SECONDS", "for each input; default: 2"},
           {"--junit", "FILE", "also write the results as JUnit XML"}},
          "  decant judge poj-3414 --cases 20 -- decant answer poj-3414",
          RunJudgeCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
