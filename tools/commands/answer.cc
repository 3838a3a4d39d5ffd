#include "base/line_reader.h"
#include "cli/console.h"
#include "cli/flags.h"

namespace decant::cli {
namespace {

int RunAnswerCommand(const Arguments& arguments) {
  const problems::Problem& problem = ReadProblem(arguments, 2);
  const problems::Solver solver = ReadSolver(arguments);
  const std::string text = ReadAll(
      *OpenInput(arguments.words.size() > 1 ? arguments.words[1] : "-"), problems::kLongestInput);
  const std::string output = AnswerInput(problem, ReadInput(problem, text), solver);
  Print(arguments.json() ? Dump({{"problem", problem.name}, {"output", output}}) + "\n" : output);
  return kAnswered;
}

}  // namespace

Command AnswerCommand() {
  return {"answer",
          "print the reference output for a public problem's input",
          "the problem, and its input file; default: standard input",
          WithLimitFlags({}),
          "  echo 3 5 4 | decant answer poj-3414",
          RunAnswerCommand};
}

}  // namespace decant::cli
