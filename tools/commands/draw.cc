#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/failure.h"
#include "base/names.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "decant/formats.h"
#include "files/whole_file.h"
#include "fmt/format.h"
#include "judge/process.h"

namespace decant::cli {
namespace {

constexpr std::array<std::string_view, 2> kFormats = {"svg", "dot"};

constexpr auto kExtensions =
    std::to_array<std::string_view>({".svg", ".dot", ".png", ".jpg", ".jpeg", ".gif", ".webp",
                                     ".bmp", ".tif", ".tiff", ".pdf", ".eps", ".ps"});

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

// Without this, a phone shrinks a picture as if its screen were a laptop's.
std::string WithViewport(const std::string& svg) {
  return absl::StrReplaceAll(
      svg, {{"</svg>", R"(<metadata><meta xmlns="http://www.w3.org/1999/xhtml" name="viewport" )"
                       R"(content="width=device-width"/></metadata></svg>)"}});
}

int RunDrawCommand(const Arguments& arguments) {
  Request request = ReadRequest(arguments, Ask::kDraw);
  const bool is_dot =
      ParseChoice(arguments.Text("--format").value_or("svg"), kFormats, "--format") == 1;
  const View view = request.view.value_or(is_dot ? View::kGraph : View::kStrip);
  if (is_dot && view != View::kGraph) throw BadInput("--format dot is only for --view graph");
  const std::string own = is_dot ? ".dot" : view == View::kSearch ? ".html" : ".svg";
  const std::string extension =
      Lower(std::filesystem::path(arguments.Text("--output").value_or("")).extension().string());
  if (extension != own && std::ranges::count(kExtensions, extension) > 0) {
    throw BadInput(
        fmt::format("--output: a {} file would hold {}; draw writes SVG, DOT with --format dot, or "
                    "HTML with --view search",
                    extension, absl::AsciiStrToUpper(own.substr(1))));
  }
  std::optional<files::WholeFile> file;
  if (const auto path = arguments.Text("--output"); path && *path != "-")
    file.emplace(*path, files::Inputs{request.puzzle_file});
  request.view = view;
  if (view == View::kSearch) {
    request.strategies = arguments.List("--strategy");
    request.strategy = "auto";
  }
  Response response = Respond(request);
  auto& result = std::get<DrawResult>(response);
  NameTheGoal(request.puzzle, result);
  ResponseJson json = JsonOf(request, response);
  if (result.picture.empty()) return Conclude(arguments, result, json);
  const std::string picture = view == View::kGraph && !is_dot
                                  ? WithViewport(RunGraphviz(result.picture))
                              : view == View::kLattice ? WithViewport(result.picture)
                                                       : result.picture;
  if (file) {
    file->Write(picture);
    file->Commit();
    return Conclude(arguments, result, json);
  }
  json.fields["picture"] = picture;
  return Conclude(arguments, result, json, picture);
}

}  // namespace

Command DrawCommand() {
  return {"draw",
          "draw the plan, the billiard diagram, the state graph or searches at work",
          kCapacitiesHelp,
          FlagsOf(Ask::kDraw, {{"--format", "FORMAT", "svg (the default), or dot for the graph"},
                               {"-o,--output", "FILE", "default: standard output"}}),
          "  decant draw 8,5,3 -o plan.svg\n"
          "  decant draw 3,5 --moves all --goal 4 --view lattice -o table.svg\n"
          "  decant draw 8,5,3 --view search --strategy bfs,dfs,iddfs,astar -o search.html\n"
          "  decant draw 8,5,3 --view graph --format dot",
          RunDrawCommand};
}

}  // namespace decant::cli
