#include "cli/common.h"
#include "cli/text_output.h"
#include "io/result_json.h"

namespace decant::cli {
namespace {

int RunCountCommand(const Arguments& arguments) {
  constexpr int kMostSamples = 10'000'000;
  const Puzzle puzzle = ReadPuzzle(arguments);
  const auto options = Extend<CountOptions>(ReadOptions(arguments), [&](CountOptions& count) {
    count.optimal = arguments.Has("--optimal");
    count.by_length = arguments.Has("--by-length");
    count.shard = ReadShard(arguments);
    count.estimate = arguments.Has("--estimate");
    count.seed = arguments.Number("--seed").value_or(count.seed);
    count.samples =
        static_cast<int>(arguments.Number("--samples", 2, kMostSamples).value_or(count.samples));
  });
  const CountResult result = Count(puzzle, options);
  if (!arguments.json()) PrintCount(result);
  Json json = ToJson(result);
  LabelShard(arguments, puzzle, "count", json);
  return Conclude(arguments, result, std::move(json), "", LengthsOf(result));
}

}  // namespace

Command CountCommand() {
  return {"count",
          "count the solutions without listing them",
          kCapacitiesHelp,
          WithSearchFlags(
              {{"--optimal", "", "only the optimal solutions"},
               {"--by-length", "", "also count those of each length"},
               {"--shard", "I/N", "count one of N parts; see decant merge"},
               {"--partition", "1|2", "how --shard divides; default: 1; 2 repeats less work"},
               {"--estimate", "", "estimate by sampling, with a standard error"},
               {"--samples", "N", "for --estimate; default: 100"},
               {"--seed", "N", "for --estimate; default: 1"}}),
          "  decant count 8,5,3 --by-length\n"
          "  decant count 4,3,2,1 --goal 2,2,0,0\n"
          "  decant count 6,4,3,1 --goal 3,3,0,0 --estimate",
          RunCountCommand};
}

}  // namespace decant::cli
