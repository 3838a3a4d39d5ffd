#include <filesystem>

#include "cli/console.h"
#include "cli/problem_arguments.h"
#include "io/puzzle_json.h"
#include "problems/generator.h"

namespace decant::cli {
namespace {

constexpr int64_t kLongestPlan = 100'000;

int GeneratePuzzles(const Arguments& arguments, uint64_t seed) {
  if (arguments.Has("--out"))
    throw BadInput("--out is for a problem's inputs; puzzles go to standard output");
  problems::SetSearchOptions(ReadOptions(arguments), ThrowIfStopped);
  const auto jugs = static_cast<int>(arguments.Number("--jugs", 1, kMaxJugs).value_or(3));
  const int64_t length = arguments.Number("--length", 0, kLongestPlan).value_or(7);
  const MoveKinds moves =
      ParseMoveKinds(arguments.Text("--moves").value_or(jugs < 3 ? "all" : "pour"));
  Random random(seed);
  for (int64_t id = 1; id <= arguments.Number("--cases", 1, kMostCases).value_or(1);
       ++id, ThrowIfStopped()) {
    Json line = {{"id", id}};
    line.update(PuzzleToJson(problems::GeneratePuzzle(jugs, moves, length, random)));
    Print(Dump(line) + "\n");
  }
  return kAnswered;
}

int RunGenerateCommand(const Arguments& arguments) {
  const uint64_t seed = arguments.Number("--seed").value_or(1);
  const bool describes_puzzles =
      arguments.Has("--jugs") || arguments.Has("--length") || arguments.Has("--moves");
  if (describes_puzzles && arguments.words.empty()) return GeneratePuzzles(arguments, seed);
  if (describes_puzzles) throw BadInput("give a problem, or --jugs and --length, not both");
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
  if (!together.empty()) Print(WriteInput(problem, together));
  if (folder && arguments.json())
    Print(Dump({{"problem", problem.name}, {"cases", number}}) + "\n");
  return kAnswered;
}

}  // namespace

Command GenerateCommand() {
  return {
      "generate",
      "write seeded inputs for a problem, or puzzles as JSON",
      "the problem; leave it out for puzzles",
      WithLimitFlags({{"--cases", "N", "default: 100 inputs, or 1 puzzle"},
                      {"--seed", "N", "default: 1"},
                      {"--out", "FOLDER", "write each input and its answer as 001.in, 001.ans..."},
                      {"--jugs", "N", "for puzzles; default: 3"},
                      {"--length", "N", "for puzzles: the moves in an optimal plan; default: 7"},
                      {"--moves", "KINDS", "for puzzles; default: pour, or all for under 3 jugs"}}),
      "  decant generate spoj-pour1 --cases 5\n"
      "  decant generate --jugs 4 --length 9 --cases 3 | decant batch --summary",
      RunGenerateCommand};
}

}  // namespace decant::cli
