#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"

namespace decant::cli {
namespace {

int RunCountCommand(const Arguments& arguments) {
  Request request = ReadRequest(arguments, Ask::kCount);
  request.warn = Warn;
  Response response = Respond(request);
  auto& result = std::get<CountResult>(response);
  NameTheGoal(request.puzzle, result);
  if (!arguments.json()) PrintCount(result);
  return Conclude(arguments, result, JsonOf(request, response));
}

}  // namespace

Command CountCommand() {
  return {"count",
          "count the solutions without listing them",
          kCapacitiesHelp,
          FlagsOf(Ask::kCount),
          "  decant count 8,5,3 --by-length\n"
          "  decant count 4,3,2,1 --goal 2,2,0,0\n"
          "  decant count 6,4,3,1 --goal 3,3,0,0 --estimate",
          RunCountCommand};
}

}  // namespace decant::cli
