#include "base/failure.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "decant/formats.h"
#include "files/whole_file.h"

namespace decant::cli {
namespace {

int RunExportCommand(const Arguments& arguments) {
  if (!arguments.Has("--format"))
    throw BadInput("--format: choose pddl, promela, tla, murphi or edges");
  const ExportResult result = Export(
      ReadPuzzle(arguments), ParseName<ExportFormat>(*arguments.Text("--format"), "--format"),
      ReadOptions(arguments));
  const std::optional<std::string> folder = arguments.Text("--out");
  if (folder && !result.files.empty()) {
    const files::LockedFolder locked(*folder);
    files::Drafts drafts({arguments.Text("--puzzle").value_or("")});
    for (const auto& [name, contents] : result.files) drafts.Write(locked.PathOf(name), contents);
    drafts.Commit();
  }
  Json json = ToJson(result);
  std::string text;
  for (const auto& [name, contents] : result.files) {
    if (arguments.json()) json["files"][name] = contents;
    if (!folder) text += contents;
  }
  return Conclude(arguments, result, {std::move(json)}, text);
}

}  // namespace

Command ExportCommand() {
  return {"export",
          "write the puzzle for a planner, a model checker or a graph library",
          kCapacitiesHelp,
          WithTimeAndMemoryFlags(WithPuzzleFlags(
              {{"--format", "FORMAT", "pddl, promela, tla, murphi or edges"},
               {"--out", "FOLDER",
                "write its files there; default: one after another on standard output"}})),
          "  decant export 8,5,3 --format pddl --out model\n"
          "  decant export 3,5 --moves all --goal 4 --format promela",
          RunExportCommand};
}

}  // namespace decant::cli
