#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "io/result_json.h"
#include "io/shards.h"

namespace decant::cli {
namespace {

int RunMergeCommand(const Arguments& arguments) {
  Budget budget(ReadOptions(arguments));
  ShardMerger merger(budget);
  for (const std::string& path :
       arguments.words.empty() ? std::vector<std::string>{"-"} : arguments.words) {
    merger.Read(*OpenInput(path), path == "-" ? "standard input" : path);
  }
  if (merger.run().job == "all") {
    const ListResult result = merger.MergeLists();
    return Conclude(arguments, result, ToJson(result), DescribeList(result) + "\n");
  }
  const CountResult result = merger.MergeCounts();
  if (!arguments.json()) PrintCount(result);
  return Conclude(arguments, result, ToJson(result), "",
                  merger.run().by_length ? LengthsOf(result) : std::vector<LongField>());
}

}  // namespace

Command MergeCommand() {
  return {
      "merge",
      "join the JSON results of --shard runs",
      "files of results; default: standard input",
      WithTimeAndMemoryFlags({}),
      "  for i in 1 2 3; do decant all 8,5,3 --shard $i/3 --summary --json; done | decant merge",
      RunMergeCommand};
}

}  // namespace decant::cli
