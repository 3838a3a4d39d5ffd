#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "decant/formats.h"
#include "formats/result_json.h"

namespace decant::cli {
namespace {

int RunMergeCommand(const Arguments& arguments) {
  std::vector<ShardResults> shards;
  for (const std::string& path :
       arguments.words.empty() ? std::vector<std::string>{"-"} : arguments.words) {
    shards.push_back({path == "-" ? "standard input" : path, [path] { return OpenInput(path); }});
  }
  const auto merged = Merge(shards, ReadOptions(arguments));
  if (const auto* list = std::get_if<ListResult>(&merged)) {
    return Conclude(arguments, *list,
                    {list->complete ? ToJson(*list) : ToJson(static_cast<const Outcome&>(*list))},
                    DescribeList(*list) + "\n");
  }
  const auto& count = std::get<CountResult>(merged);
  if (!arguments.json()) PrintCount(count);
  return Conclude(arguments, count, {ToJson(count), LengthsOf(count)});
}

}  // namespace

Command MergeCommand() {
  return {
      "merge",
      "join the JSON results of a run that was divided with --shard",
      "files of results; default: standard input",
      WithTimeAndMemoryFlags({}),
      "  for i in 1 2 3; do decant all 8,5,3 --shard $i/3 --summary --json; done | decant merge",
      RunMergeCommand};
}

}  // namespace decant::cli
