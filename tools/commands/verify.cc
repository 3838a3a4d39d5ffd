#include "decant/verify.h"

#include "base/failure.h"
#include "base/names.h"
#include "cli/common.h"
#include "cli/console.h"
#include "fmt/format.h"
#include "io/result_json.h"
#include "judge/report.h"

namespace decant::cli {
namespace {

int RunVerifyCommand(const Arguments& arguments) {
  const std::string path = arguments.Text("--answer").value_or("-");
  if (path == "-" && arguments.Text("--puzzle") == "-")
    throw BadInput("the puzzle and the answer cannot both be on standard input");
  const Puzzle puzzle = ReadPuzzle(arguments);
  VerifyOptions options = ReadVerifyOptions(arguments);
  options.score = arguments.Has("--score");
  options.explain = arguments.Has("--explain");
  const VerifyResult result = Verify(puzzle, *OpenInput(path), options);
  const std::string verdict = fmt::format("{}: {}", NameOf(result.verdict), result.message);
  std::string text;
  for (const auto& [line, said, read] : result.explanation)
    text += fmt::format("{:>4}  {}\n      = {}\n", line, judge::Printable(said), read);
  text += verdict + "\n";
  if (result.reading != AnswerFormat::kAuto)
    text += fmt::format("read as: {}\n", NameOf(result.reading));
  if (!result.example.empty()) {
    text +=
        fmt::format("{}: {}\n", result.verdict == Verdict::kIncomplete ? "missing" : "for example",
                    FormatStates(result.example));
  }
  if (const std::optional<Score>& score = result.score)
    text += fmt::format("score: {:.3f}\n", score->value);
  const int code = Conclude(arguments, result, ToJson(result), text);
  if (code != kAnswered || result.verdict == Verdict::kAccepted) return code;
  if (arguments.json()) Tell(verdict);
  return kWrongAnswer;
}

}  // namespace

Command VerifyCommand() {
  return {"verify",
          "judge another program's plan or list",
          kCapacitiesHelp,
          WithSearchFlags(
              WithVerifyFlags({{"--answer", "FILE", "default: standard input"},
                               {"--score", "", "give partial credit, from 0 to 1"},
                               {"--explain", "", "show each line with what was read from it"}})),
          "  decant all 8,5,3 | decant verify 8,5,3 --expect all\n"
          "  echo 'fill B, B->A' | decant verify 3,5 --moves all --goal 2 --expect optimal",
          RunVerifyCommand};
}

}  // namespace decant::cli
