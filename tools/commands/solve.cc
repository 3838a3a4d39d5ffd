#include "base/moves.h"
#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "files/whole_file.h"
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

SolveResult SolveWithCertificate(const Arguments& arguments, const Puzzle& puzzle,
                                 const SolveOptions& options) {
  const std::string path = *arguments.Text("--certificate");
  if (path == "-") throw BadInput("--certificate: name a file, since the plan goes to the output");
  files::Inputs inputs;
  if (const auto input = arguments.Text("--puzzle")) inputs.push_back(*input);
  files::WholeFile file(path, inputs);
  SolveResult result = Certify(puzzle, options, [&](std::string_view text) { file.Write(text); });
  if (result.status == Status::kSolved || result.status == Status::kUnsolvable) file.Commit();
  return result;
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
  const Query query = ReadQuery(arguments, Ask::kSolve);
  SolveOptions options = query.WithCommon(query.solve);
  if (query.Has("trace")) options.trace = PrintExpansion;
  SolveResult result = query.Has("certificate")
                           ? SolveWithCertificate(arguments, query.puzzle, options)
                           : Solve(query.puzzle, options);
  NameTheGoal(query.puzzle, result);
  const bool is_solved = result.status == Status::kSolved;
  const bool has_best = result.status == Status::kLimit && result.stats.upper_bound;
  if (!arguments.json() && (is_solved || has_best)) {
    // A plan that is too long for a certificate is never built.
    const bool has_moves = !options.summary && std::ssize(result.moves) == result.length;
    if (has_moves) PrintSteps(result.start, result.moves, /*may_be_cut=*/is_solved);
    Print(DescribePlan(query.puzzle, result));
  }
  if (result.certified_bound) {
    Warn(
        fmt::format("the certificate has room only for a lower bound of {}, which meets the factor",
                    *result.certified_bound));
  }
  return Conclude(arguments, result, ToJson(result), "",
                  is_solved && options.summary ? std::vector<LongField>() : PlanOf(result));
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
