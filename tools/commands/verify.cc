#include "decant/verify.h"

#include "base/failure.h"
#include "base/names.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "fmt/format.h"
#include "judge/report.h"

namespace decant::cli {
namespace {

std::string DescribeEvidence(const VerifyResult& result) {
  std::string text;
  if (result.reading != AnswerFormat::kAuto)
    text += fmt::format("read as: {}\n", NameOf(result.reading));
  if (result.first_line > 0)
    text += fmt::format("judged: lines {} to {}\n", result.first_line, result.last_line);
  for (const std::vector<State>& solution : result.missing)
    text += fmt::format("missing: {}\n", FormatStates(solution));
  if (!result.example.empty() && result.missing.empty())
    text += fmt::format("for example: {}\n", FormatStates(result.example));
  if (result.score) text += fmt::format("score: {:.3f}\n", result.score->value);
  return text;
}

int RunVerifyCommand(const Arguments& arguments) {
  // Reading the request would wait for the puzzle, so this is checked first.
  if (arguments.Text("--answer").value_or("-") == "-" && arguments.Text("--puzzle") == "-")
    throw BadInput("the puzzle and the answer cannot both be on standard input");
  const Request request = ReadRequest(arguments, Ask::kVerify);
  const Response response = Respond(request, {.answer = OpenInput(request.answer_file).get()});
  const auto& result = std::get<VerifyResult>(response);
  const std::string verdict = fmt::format("{}: {}", NameOf(result.verdict), result.message);
  std::string text;
  for (const auto& [line, said, read] : result.explanation)
    text += fmt::format("{:>4}  {}\n      = {}\n", line, judge::Printable(said), read);
  text += verdict + "\n" + DescribeEvidence(result);
  const int code = Conclude(arguments, result, JsonOf(request, response), text);
  if (code != kAnswered || result.verdict == Verdict::kAccepted) return code;
  if (arguments.json()) Tell(verdict);
  return kWrongAnswer;
}

}  // namespace

Command VerifyCommand() {
  return {"verify",
          "judge another program's plan or list of solutions",
          kCapacitiesHelp,
          FlagsOf(Ask::kVerify),
          "  decant all 8,5,3 | decant verify 8,5,3 --expect all\n"
          "  echo 'fill B, B->A' | decant verify 3,5 --moves all --goal 2 --expect optimal",
          RunVerifyCommand};
}

}  // namespace decant::cli
