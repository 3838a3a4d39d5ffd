#include <algorithm>
#include <cmath>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "files/whole_file.h"
#include "fmt/format.h"
#include "judge/report.h"
#include "problems/problem.h"

namespace decant::cli {
namespace {

constexpr int64_t kMostCases = 1'000'000;

struct Judgement {
  std::string name;         // Of the problem, or the file of puzzles.
  std::vector<Json> ids{};  // Of every case, also those that were not run.
  std::vector<judge::Mark> marks{};
  std::string rerun{};  // The flags that repeat a problem's inputs.
};

void Refuse(const Arguments& arguments, std::initializer_list<const char*> flags,
            std::string_view why) {
  for (const char* flag : flags) {
    if (arguments.Has(flag)) throw BadInput(fmt::format("{} is {}", flag, why));
  }
}

Judgement RunOnPuzzles(const Arguments& arguments, const judge::Contestant& contestant) {
  if (!arguments.words.empty()) throw BadInput("give a problem or --puzzles, not both");
  Refuse(arguments, {"--cases", "--seed", "--files"}, "for a problem, not for --puzzles");
  const std::string path = *arguments.Text("--puzzles");
  const std::vector<SuiteEntry> suite = ReadSuite(path);
  std::vector<Json> ids;
  for (const SuiteEntry& entry : suite) ids.push_back(entry.id);
  return {path, std::move(ids),
          JudgeOnPuzzles(suite, arguments.Text("--input").value_or("{json}"),
                         ReadDefaults(arguments, {Ask::kVerify}), contestant)};
}

Judgement RunOnProblem(const Arguments& arguments, const judge::Contestant& contestant) {
  const problems::Problem& problem = ReadProblem(arguments, 1);
  Refuse(arguments,
         {"--input", "--expect", "--answer-format", "--allow-idle", "--strict", "--final"},
         "for --puzzles; a problem has its own rules");
  if (contestant.uses_files && problem.file_stem.empty())
    throw BadInput("--files is for the USACO problems");
  const int64_t cases =
      arguments.Number("--cases", 1, kMostCases).value_or(problems::kDefaultCases);
  const int64_t seed = arguments.Number("--seed").value_or(problems::kDefaultSeed);
  std::vector<Json> ids;
  for (int64_t number = 1; number <= cases; ++number) ids.emplace_back(number);
  return {std::string(problem.name), std::move(ids),
          JudgeOnProblem(problem, cases, seed, ReadSolver(arguments), contestant),
          fmt::format("decant judge {} --cases {} --seed {} --timeout {:g}{} -- {}", problem.name,
                      cases, seed, contestant.timeout, contestant.uses_files ? " --files" : "",
                      judge::ShellQuote(contestant.command))};
}

int RunJudgeCommand(const Arguments& arguments) {
  if (arguments.after_dashes.empty())
    throw BadInput("no program was given; put its command after --");
  const judge::Contestant contestant{arguments.after_dashes,
                                     arguments.Seconds("--timeout").value_or(2),
                                     arguments.Has("--keep-going"), arguments.Has("--files")};
  std::optional<files::WholeFile> junit;
  if (const auto path = arguments.Text("--junit")) {
    // The program's own files, which its command names, are inputs too.
    files::Inputs inputs = contestant.command;
    inputs.push_back(arguments.Text("--puzzles").value_or(""));
    junit.emplace(*path, inputs);
  }
  const auto [name, ids, marks, rerun] = arguments.Has("--puzzles")
                                             ? RunOnPuzzles(arguments, contestant)
                                             : RunOnProblem(arguments, contestant);
  const size_t cases = ids.size();

  const auto failure = std::ranges::find(marks, false, &judge::Mark::passed);
  const auto passed = std::ranges::count(marks, true, &judge::Mark::passed);
  Json json = {{"verdict", failure != marks.end() ? "failed" : "accepted"},
               {"problem", name},
               {"cases", cases},
               {"passed", passed}};
  std::string text = fmt::format("{}: all {} passed\n", name, Plural(cases, "case"));
  if (failure != marks.end()) {
    json.update({{"message", failure->message},
                 {"input", failure->input},
                 {"expected", failure->expected.text},
                 {"output", failure->run.output},
                 {"repeat", RepeatCommand(*failure)}});
    if (!failure->original_input.empty()) {
      json["shrunk_from"] = {{"id", failure->id},
                             {"input", failure->original_input},
                             {"message", failure->original_message}};
    }
    text = fmt::format("{}: case {} of {} failed: {}\n{}{}", name, passed + 1, cases,
                       judge::Printable(failure->message), DescribeFailure(*failure),
                       rerun.empty() ? "" : "to repeat the run:\n  " + rerun + "\n");
  }
  if (contestant.keeps_going) {
    double total = 0;
    text.clear();
    for (const judge::Mark& mark : marks) {
      total += mark.score;
      json["marks"].push_back({{"id", mark.id},
                               {"verdict", mark.verdict},
                               {"score", mark.score},
                               {"seconds", mark.seconds},
                               {"message", mark.message}});
      text += fmt::format("{:<12} {:.3f}  {}{}\n", judge::CaseName(mark.id), mark.score,
                          mark.verdict, mark.passed() ? "" : ": " + judge::Printable(mark.message));
    }
    const double score = std::round(1000 * total / static_cast<double>(cases)) / 1000;
    json["score"] = score;
    text += fmt::format("{} of {} passed, score {:.3f}: {}\n", passed, cases, score,
                        judge::Printable(judge::ShellQuote(contestant.command)));
  }
  Print(arguments.json() ? Dump(json) + "\n" : text);
  if (junit) {
    junit->Write(ToJunit(marks, ids, name));
    junit->Commit();
  }
  return failure != marks.end() ? kWrongAnswer : kAnswered;
}

}  // namespace

Command JudgeCommand() {
  return {"judge",
          "run a program on a public problem or on your own puzzles, and mark it",
          "the problem, unless --puzzles is given; then -- and the program's command",
          WithTimeAndMemoryFlags(WithVerifyFlags(
              {{"--puzzles", "FILE", "in the format of decant batch"},
               {"--input", "TEMPLATE",
                "what the program reads, such as '{capacities}\\n{goal}'; default: '{json}'"},
               {"--keep-going", "", "mark every case; otherwise stop at the first failure"},
               {"--cases", "N", "for a problem; default: 100"},
               {"--seed", "N", "for a problem; default: 1"},
               {"--files", "", "for USACO: the program reads NAME.in and writes NAME.out"},
               {"--timeout", "SECONDS", "for each input; default: 2"},
               {"--junit", "FILE", "also write the results as JUnit XML"}})),
          "  decant judge poj-3414 --cases 20 -- decant answer poj-3414\n"
          "  decant generate --jugs 3 --cases 5 | decant judge --puzzles - --keep-going -- decant "
          "solve --puzzle -",
          RunJudgeCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
