#include "cli/common.h"
#include "cli/text_output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "io/result_json.h"

namespace decant::cli {
namespace {

int RunExploreCommand(const Arguments& arguments) {
  const ExploreResult result = Explore(ReadPuzzle(arguments), ReadOptions(arguments));
  if (!arguments.json() && result.status == Status::kExplored) PrintLayers(result);
  return Conclude(arguments, result, ToJson(result), "", LayersOf(result));
}

}  // namespace

Command ExploreCommand() {
  return {"explore",
          "count the reachable states, layer by layer",
          kCapacitiesHelp,
          WithSearchFlags({}),
          "  decant explore 8,5,3\n"
          "  decant explore 7,11,13 --moves all --max-moves 5 --stats",
          RunExploreCommand};
}

}  // namespace decant::cli
