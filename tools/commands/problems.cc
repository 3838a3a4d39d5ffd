#include "base/json.h"
#include "cli/command.h"
#include "cli/console.h"
#include "fmt/format.h"
#include "problems/problem.h"

namespace decant::cli {
namespace {

int RunProblemsCommand(const Arguments& arguments) {
  Json rows = Json::array();
  std::string text;
  for (const problems::Problem& problem : problems::Problems()) {
    rows.push_back({{"name", problem.name}, {"summary", problem.summary}});
    text += fmt::format("{:<21}{}\n", problem.name, problem.summary);
  }
  Print(arguments.json() ? Dump(rows) + "\n" : text);
  return kAnswered;
}

}  // namespace

Command ProblemsCommand() {
  return {
      "problems",        "list the public problems that decant knows", "", {}, "  decant problems",
      RunProblemsCommand};
}

}  // namespace decant::cli
