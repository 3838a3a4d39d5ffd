#include "base/names.h"
#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "fmt/format.h"
#include "io/result_json.h"
#include "model/model.h"

namespace decant::cli {
namespace {

ListResult ListInWords(const Puzzle& puzzle, const ListOptions& options) {
  uint64_t number = 0;
  return List(puzzle, options, [&](std::span<const State> states) {
    std::vector<Move> moves;
    for (size_t step = 1; step < states.size(); ++step)
      moves.push_back(MoveBetween(states[step - 1], states[step]));
    ++number;
    Print(fmt::format("{}Solution {} ({})\n", number == 1 ? "" : "\n", number,
                      Plural(moves.size(), "move")));
    PrintSteps(states[0], moves);
    return true;
  });
}

int RunAllCommand(const Arguments& arguments) {
  const Puzzle puzzle = ReadPuzzle(arguments);
  const auto options = Extend<ListOptions>(ReadOptions(arguments), [&](ListOptions& list) {
    list.optimal = arguments.Has("--optimal");
    list.order = ParseName<Order>(arguments.Text("--order").value_or("shortest"), "--order");
    list.limit = arguments.Number("--limit");
    list.shard = ReadShard(arguments);
  });
  const bool is_summary = arguments.Has("--summary");
  WidenPipe();
  const auto write = [](std::string_view lines) {
    Print(lines);
    Flush();
    return true;
  };
  const ListResult result =
      is_summary                 ? List(puzzle, options)
      : arguments.json()         ? ListLines(puzzle, options, LineFormat::kJson, write)
      : arguments.Has("--steps") ? ListInWords(puzzle, options)
                                 : ListLines(puzzle, options, LineFormat::kText, write);
  const bool has_total = result.status != Status::kError && result.status != Status::kUnsolvable;
  if (has_total && !arguments.json())
    is_summary ? Print(DescribeList(result) + "\n") : Tell(DescribeList(result));
  Json json = ToJson(result);
  LabelShard(arguments, puzzle, "all", json);
  return Conclude(arguments, result, std::move(json), "");
}

}  // namespace

Command AllCommand() {
  return {"all",
          "list every solution, shortest first",
          kCapacitiesHelp,
          WithSearchFlags(
              {{"--optimal", "", "only the optimal solutions"},
               {"--limit", "N", "stop after N solutions"},
               {"--order", "ORDER", "shortest (the default), or any, which is faster"},
               {"--steps", "", "give each move in words"},
               {"--summary", "", "print only the count and the digest"},
               {"--shard", "I/N", "list one of N parts; see decant merge"},
               {"--partition", "1|2", "how --shard divides; default: 1; 2 repeats less work"}}),
          "  decant all 8,5,3\n"
          "  decant all 3,5 --moves all --goal 4 --optimal --steps\n"
          "  decant all 24,13,11,5 --goal 8,8,8,0 --max-moves 12 --summary",
          RunAllCommand};
}

}  // namespace decant::cli
