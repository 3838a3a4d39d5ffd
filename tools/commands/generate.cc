#include <filesystem>

#include "absl/strings/numbers.h"
#include "base/names.h"
#include "base/options.h"
#include "cli/console.h"
#include "cli/problem_arguments.h"
#include "cli/suite.h"
#include "decant/formats.h"
#include "io/puzzle_json.h"
#include "problems/generator.h"

namespace decant::cli {
namespace {

std::vector<Flag> FlagsForPuzzles() {
  return {
      {"--jugs", "RANGE", "such as 4 or 2-4; default: 3"},
      {"--length", "RANGE", "the moves in an optimal plan; default: 7"},
      {"--capacities", "RANGE", "default: as small as will do"},
      {"--moves", "KINDS", "default: pour, or all for under 3 jugs"},
      {"--goal", "KIND", "state (the default), jug, any, total or split"},
      {"--cost", "COST", "as for decant solve"},
      {"--unsolvable", "SHARE", "such as 0.2 or 20%; default: 0"},
      {"--exclude", "FILE", "puzzles to keep out, as decant batch reads them; repeatable", true}};
}

double ReadShare(const std::string& text) {
  const bool is_percent = text.ends_with('%');
  double share = 0;
  if (!absl::SimpleAtod(text.substr(0, text.size() - (is_percent ? 1 : 0)), &share))
    throw BadInput(fmt::format("--unsolvable: {} is not a share such as 0.2", Quote(text)));
  return is_percent ? share / 100 : share;
}

GenerateOptions ReadGenerateOptions(const Arguments& arguments, uint64_t seed) {
  return Extend<GenerateOptions>(ReadOptions(arguments), [&](GenerateOptions& options) {
    options.seed = seed;
    options.cases = arguments.Number("--cases", 1, kMostCases).value_or(1);
    options.jugs = arguments.Span("--jugs").value_or(options.jugs);
    options.length = arguments.Span("--length").value_or(options.length);
    options.capacities = arguments.Span("--capacities");
    if (const auto moves = arguments.Text("--moves")) options.moves = ParseMoveKinds(*moves);
    options.goal = ParseName<GoalKind>(arguments.Text("--goal").value_or("state"), "--goal");
    Puzzle priced;
    ParseCost(arguments.Text("--cost").value_or("moves"), priced);
    std::tie(options.cost, options.prices) = std::tie(priced.cost, priced.prices);
    options.unsolvable = ReadShare(arguments.Text("--unsolvable").value_or("0"));
    if (!arguments.Has("--exclude")) return;
    for (const std::string& path : arguments.flags.at("--exclude")) {
      for (SuiteEntry& entry : ReadSuite(path))
        options.exclude.push_back(std::move(entry.request.puzzle));
    }
  });
}

int GeneratePuzzles(const Arguments& arguments, uint64_t seed) {
  const GenerateOptions options = ReadGenerateOptions(arguments, seed);
  const std::optional<std::string> folder = arguments.Text("--out");
  int64_t id = 0;
  std::string puzzles;
  std::string keys;
  std::string prompts;
  const auto line = [&](const Json& fields) {
    Json object = {{"id", id}};
    object.update(fields);
    return Dump(object) + "\n";
  };
  const Outcome outcome = Generate(options, [&](const Puzzle& puzzle) {
    ++id;
    if (!folder) return Print(line(PuzzleToJson(puzzle)));
    const SolveResult best = Solve(puzzle, Extend<SolveOptions>(options, [](auto&) {}));
    problems::RequireAnswer(best);
    Json key = ParseJson(FormatJson(best));
    key.erase("stats");
    puzzles += line(PuzzleToJson(puzzle));
    keys += line(key);
    prompts += line({{"prompt", Prompt(puzzle).text}});
  });
  problems::RequireAnswer(outcome);
  if (!folder) return kAnswered;
  std::error_code ignored;
  std::filesystem::create_directories(*folder, ignored);
  WriteFile(*folder + "/puzzles.jsonl", puzzles);
  WriteFile(*folder + "/keys.jsonl", keys);
  WriteFile(*folder + "/prompts.jsonl", prompts);
  return kAnswered;
}

int RunGenerateCommand(const Arguments& arguments) {
  const uint64_t seed = arguments.Number("--seed").value_or(1);
  const bool describes_puzzles = std::ranges::any_of(
      FlagsForPuzzles(), [&](const Flag& flag) { return arguments.Has(flag.name); });
  if (describes_puzzles && arguments.words.empty()) return GeneratePuzzles(arguments, seed);
  if (describes_puzzles)
    throw BadInput("give a problem, or flags such as --jugs and --length, not both");
  const problems::Problem& problem = ReadProblem(arguments, 1);
  const std::optional<std::string> folder = arguments.Text("--out");
  if (std::error_code ignored; folder) std::filesystem::create_directories(*folder, ignored);
  problems::Input together;
  int number = 0;
  for (const auto& input : GenerateInputs(
           problem, arguments.Number("--cases", 1, kMostCases).value_or(problems::kDefaultCases),
           seed)) {
    ThrowIfStopped();
    ++number;
    if (folder) {
      WriteFile(fmt::format("{}/{:03}.in", *folder, number), WriteInput(problem, input));
      WriteFile(fmt::format("{}/{:03}.ans", *folder, number), AnswerInput(problem, input));
    } else if (arguments.json()) {
      Print(Dump({{"case", number},
                  {"input", WriteInput(problem, input)},
                  {"output", AnswerInput(problem, input)}}) +
            "\n");
    } else {
      together.insert(together.end(), input.begin(), input.end());
    }
  }
  if (together.size() > problem.most_cases) {
    Tell(fmt::format("decant: an input of {} has at most {} cases; --out writes them all",
                     problem.name, problem.most_cases));
    together.erase(
        together.begin() + static_cast<ptrdiff_t>(problem.most_cases - problem.hardest.size()),
        together.end() - std::ssize(problem.hardest));
  }
  if (!together.empty()) Print(WriteInput(problem, together));
  if (folder && arguments.json())
    Print(Dump({{"problem", problem.name}, {"cases", number}}) + "\n");
  return kAnswered;
}

}  // namespace

Command GenerateCommand() {
  std::vector<Flag> flags = FlagsForPuzzles();
  flags.insert(flags.begin(),
               {{"--cases", "N", "default: 100 inputs, or 1 puzzle"},
                {"--seed", "N", "default: 1"},
                {"--out", "FOLDER",
                 "write 001.in, 001.ans...; or puzzles.jsonl, keys.jsonl and prompts.jsonl"}});
  return {"generate",
          "write seeded inputs for a problem, or distinct puzzles as JSON",
          "the problem; leave it out for puzzles",
          WithLimitFlags(flags),
          "  decant generate spoj-pour1 --cases 5\n"
          "  decant generate --jugs 4 --length 9 --cases 3 | decant batch --summary",
          RunGenerateCommand};
}

}  // namespace decant::cli
