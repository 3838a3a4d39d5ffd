#include "cli/common.h"
#include "cli/text_output.h"
#include "decant/inspect.h"

namespace decant::cli {
namespace {

int RunCountCommand(const Arguments& arguments) {
  const Query query = ReadQuery(arguments, Ask::kCount);
  const CountOptions options = query.WithCommon(query.count);
  CountResult result = Count(query.puzzle, options);
  NameTheGoal(query.puzzle, result);
  if (!arguments.json()) PrintCount(result);
  Json json = ToJson(result);
  LabelShard(FormatShardLabel(query.puzzle, options), json);
  return Conclude(arguments, result, std::move(json), "", LengthsOf(result));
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
