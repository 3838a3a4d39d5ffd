#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/common.h"
#include "cli/console.h"
#include "draw/pictures.h"
#include "fmt/format.h"
#include "io/result_json.h"
#include "judge/process.h"
#include "runtime/failure.h"
#include "text/names.h"

namespace decant::cli {
namespace {

enum class View { kStrip, kLattice, kGraph };
constexpr std::array<std::string_view, 3> kViews = {"strip", "lattice", "graph"};
constexpr std::array<std::string_view, 2> kFormats = {"svg", "dot"};

constexpr auto kOtherFormats = std::to_array<std::string_view>(
    {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".pdf", ".eps", ".ps"});

std::string RunGraphviz(const std::string& dot) {
  constexpr double kSeconds = 60;
  judge::Execution run;
  try {
    run = judge::Execute({"dot", "-Tsvg"}, dot, kSeconds);
  } catch (const Failure& failure) {
    if (!failure.IsBadInput()) throw;
    throw BadInput(fmt::format("{}; install Graphviz, or use --format dot", failure.what()));
  }
  if (!run.failure.empty())
    throw BadInput(fmt::format("Graphviz failed: {}; try --format dot", run.failure));
  return run.output;
}

int RunDrawCommand(const Arguments& arguments) {
  const Puzzle puzzle = ReadPuzzle(arguments);
  const bool is_dot =
      ParseChoice(arguments.Text("--format").value_or("svg"), kFormats, "--format") == 1;
  const auto view = static_cast<View>(
      ParseChoice(arguments.Text("--view").value_or(is_dot ? "graph" : "strip"), kViews, "--view"));
  if (is_dot && view != View::kGraph) throw BadInput("--format dot is only for --view graph");
  const std::string extension =
      Lower(std::filesystem::path(arguments.Text("--output").value_or("")).extension().string());
  if (std::ranges::count(kOtherFormats, extension) > 0 || extension == (is_dot ? ".svg" : ".dot")) {
    throw BadInput(
        fmt::format("--output: a {} file would hold {}; draw writes SVG, or DOT with --format dot",
                    extension, is_dot ? "DOT" : "SVG"));
  }
  const Model model = MakeModel(puzzle);
  const auto draw = view == View::kStrip     ? draw::DrawStrip
                    : view == View::kLattice ? draw::DrawLattice
                                             : draw::DrawGraphAsDot;
  // Refuses a puzzle that is too large before searching it.
  draw(model, {model.start});

  auto options =
      Extend<SolveOptions>(ReadOptions(arguments), [](auto& solve) { solve.summary = true; });
  SolveResult result = Solve(puzzle, options);
  if (result.status == Status::kSolved) {
    if (result.length > draw::kMostMovesDrawn) {
      throw BadInput(fmt::format("the plan has {} moves; the limit for a picture is {}",
                                 result.length, draw::kMostMovesDrawn));
    }
    options.summary = false;
    result = Solve(puzzle, options);
  }
  const bool is_solved = result.status == Status::kSolved;
  Json json = ToJson(result);
  // Without a plan, the other views still show why there is none.
  if (!is_solved && (result.status != Status::kUnsolvable || view == View::kStrip))
    return Conclude(arguments, result, json, "");
  std::string picture =
      draw(model, is_solved ? StatesOf(result.start, result.moves) : std::vector<State>());
  if (view == View::kGraph && !is_dot) picture = RunGraphviz(picture);
  if (const auto path = arguments.Text("--output"); path && *path != "-") {
    WriteFile(*path, picture);
    return Conclude(arguments, result, json, "");
  }
  json["picture"] = picture;
  return Conclude(arguments, result, json, picture);
}

}  // namespace

Command DrawCommand() {
  return {"draw",
          "draw the plan, the billiard diagram or the state graph as SVG",
          kCapacitiesHelp,
          WithSearchFlags({{"--view", "VIEW", "strip (the default), lattice or graph"},
                           {"--format", "FORMAT", "svg (the default), or dot for the graph"},
                           {"-o,--output", "FILE", "default: standard output"}}),
          "  decant draw 8,5,3 -o plan.svg\n"
          "  decant draw 3,5 --moves all --goal 4 --view lattice -o table.svg\n"
          "  decant draw 8,5,3 --view graph --format dot",
          RunDrawCommand};
}

}  // namespace decant::cli
