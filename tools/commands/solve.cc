#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "fmt/format.h"
#include "io/result_json.h"
#include "rules/cost.h"

namespace decant::cli {
namespace {

int RunSolveCommand(const Arguments& arguments) {
  const Puzzle puzzle = ReadPuzzle(arguments);
  const bool is_summary = arguments.Has("--summary");
  const SolveResult result =
      Solve(puzzle, Extend<SolveOptions>(ReadOptions(arguments),
                                         [&](auto& solve) { solve.summary = is_summary; }));
  Json json = ToJson(result);
  if (result.status != Status::kSolved) return Conclude(arguments, result, json, "");
  if (!is_summary && arguments.json()) return Conclude(arguments, result, json, "", PlanOf(result));
  if (!is_summary) PrintSteps(result.start, result.moves);
  return Conclude(arguments, result, json,
                  fmt::format("{}{} ({})\n", Plural(result.length, "move"),
                              Pricing(puzzle.cost, puzzle.prices).IsMoves()
                                  ? ""
                                  : fmt::format(", cost {}", result.cost),
                              result.optimal ? "optimal" : "may not be optimal"));
}

}  // namespace

Command SolveCommand() {
  return {"solve",
          "find one optimal plan",
          kCapacitiesHelp,
          WithSearchFlags({{"--summary", "", "leave out the plan"}}),
          "  decant solve 8,5,3\n"
          "  decant solve 3,5 --moves all --goal 4 --cost drawn\n"
          "  decant solve 999999937,999999929 --moves all --goal 1 --summary",
          RunSolveCommand};
}

}  // namespace decant::cli
