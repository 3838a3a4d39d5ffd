#include "base/moves.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {
namespace {

void PrintExpansion(const Expansion& step) {
  std::string line = fmt::format(
      R"({{"state":[{}],"parent":{},"g":{},"h":{},"frontier":{})", fmt::join(step.state, ","),
      step.parent.empty() ? "null" : fmt::format("[{}]", fmt::join(step.parent, ",")), step.g,
      step.h, step.frontier);
  if (!step.added.empty()) line += R"(,"added":)" + Dump(step.added);
  if (!step.removed.empty()) line += R"(,"removed":)" + Dump(step.removed);
  if (step.limit) line += fmt::format(R"(,"limit":{})", *step.limit);
  if (step.restart) line += R"(,"restart":true)";
  Print(line + "}\n");
}

// "7 moves (optimal)"
std::string DescribePlan(const Puzzle& puzzle, const SolveResult& result) {
  const bool is_final = result.status == Status::kSolved;
  const std::optional<int64_t> bound = is_final ? result.lower_bound : result.stats.lower_bound;
  return fmt::format("{}{} ({})\n", Plural(result.length, "move"),
                     CountsMoves(puzzle) ? "" : fmt::format(", cost {}", result.cost),
                     result.optimal ? "optimal"
                     : bound        ? fmt::format("may not be optimal; lower bound {}", *bound)
                                    : "may not be optimal");
}

int RunSolveCommand(const Arguments& given) {
  Arguments arguments = given;
  if (arguments.Has("--trace")) arguments.flags["--json"] = {""};
  const Request request = ReadRequest(arguments, Ask::kSolve);
  if (request.certificate == "-")
    throw BadInput("--certificate: name a file, since the plan goes to the output");
  Response response = Respond(request, {.on_expansion = request.trace ? PrintExpansion : nullptr});
  auto& result = std::get<SolveResult>(response);
  NameTheGoal(request.puzzle, result);
  const bool is_solved = result.status == Status::kSolved;
  const bool has_best = result.status == Status::kLimit && result.stats.upper_bound;
  if (!arguments.json() && (is_solved || has_best)) {
    // A plan that is too long for a certificate is never built.
    const bool has_moves = !request.summary && std::ssize(result.moves) == result.length;
    if (has_moves) PrintSteps(result.start, result.moves, /*may_be_cut=*/is_solved);
    Print(DescribePlan(request.puzzle, result));
  }
  if (result.certified_bound) {
    Warn(
        fmt::format("the certificate has room only for a lower bound of {}, which meets the factor",
                    *result.certified_bound));
  }
  return Conclude(arguments, result, JsonOf(request, response));
}

}  // namespace

Command SolveCommand() {
  return {"solve",
          "find one optimal plan",
          kCapacitiesHelp,
          FlagsOf(Ask::kSolve),
          "  decant solve 8,5,3\n"
          "  decant solve 3,5 --moves all --goal 4 --cost drawn\n"
          "  decant solve 24,13,11,5 --goal 8,8,8,0 --within 1.5\n"
          "  decant solve 8,5,3 --strategy bfs --trace --summary\n"
          "  decant solve 999999937,999999929 --moves all --goal 1 --summary",
          RunSolveCommand};
}

}  // namespace decant::cli
