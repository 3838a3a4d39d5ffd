#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "io/result_json.h"
#include "rules/cost.h"

namespace decant::cli {
namespace {

void PrintExpansion(const Expansion& step) {
  Print(fmt::format(R"({{"state":[{}],"parent":{},"g":{},"h":{},"frontier":{}}})"
                    "\n",
                    fmt::join(step.state, ","),
                    step.parent.empty() ? "null" : fmt::format("[{}]", fmt::join(step.parent, ",")),
                    step.g, step.h, step.frontier));
}

int RunSolveCommand(const Arguments& given) {
  Arguments arguments = given;
  if (arguments.Has("--trace")) arguments.flags["--json"] = {""};
  const Puzzle puzzle = ReadPuzzle(arguments);
  const bool is_summary = arguments.Has("--summary");
  const SolveResult result =
      Solve(puzzle, Extend<SolveOptions>(ReadOptions(arguments), [&](auto& solve) {
              solve.summary = is_summary;
              if (arguments.Has("--trace")) solve.trace = PrintExpansion;
            }));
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
          WithSearchFlags(
              {{"--summary", "", "leave out the plan"},
               {"--trace", "", "print each expansion, and then the result, as JSON Lines"}}),
          "  decant solve 8,5,3\n"
          "  decant solve 3,5 --moves all --goal 4 --cost drawn\n"
          "  decant solve 8,5,3 --strategy bfs --trace --summary\n"
          "  decant solve 999999937,999999929 --moves all --goal 1 --summary",
          RunSolveCommand};
}

}  // namespace decant::cli
