#include "base/moves.h"
#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "decant/inspect.h"
#include "fmt/format.h"

namespace decant::cli {
namespace {

ListResult ListInWords(const Puzzle& puzzle, const ListOptions& options) {
  uint64_t number = 0;
  return List(puzzle, options, [&](std::span<const State> states) {
    ++number;
    Print(fmt::format("{}Solution {} ({})\n", number == 1 ? "" : "\n", number,
                      Plural(states.size() - 1, "move")));
    PrintSteps(states[0], MovesThrough(states));
    return true;
  });
}

int RunAllCommand(const Arguments& arguments) {
  const Query query = ReadQuery(arguments, Ask::kAll);
  const Puzzle& puzzle = query.puzzle;
  const ListOptions options = query.WithCommon(query.list);
  const bool is_summary = query.Has("summary");
  if (query.Has("steps") && arguments.json() && !is_summary)
    Warn("--steps has no effect with --json");
  WidenPipe();
  const auto write = [](std::string_view lines) {
    Print(lines);
    Flush();
    return true;
  };
  ListResult result = is_summary           ? List(puzzle, options)
                      : arguments.json()   ? ListLines(puzzle, options, LineFormat::kJson, write)
                      : query.Has("steps") ? ListInWords(puzzle, options)
                                           : ListLines(puzzle, options, LineFormat::kText, write);
  NameTheGoal(puzzle, result);
  const bool has_total = result.status != Status::kError && result.status != Status::kUnsolvable;
  if (has_total && !arguments.json())
    is_summary ? Print(DescribeList(result) + "\n") : Tell(DescribeList(result));
  // Where --limit ended the list, this says how to go on.
  if (result.status == Status::kSolved && !result.message.empty() && !arguments.json())
    Tell("decant: " + result.message);
  Json json = ToJson(result);
  LabelShard(FormatShardLabel(puzzle, options), json);
  return Conclude(arguments, result, std::move(json), "");
}

}  // namespace

Command AllCommand() {
  return {"all",
          "list every solution, shortest first, and then their number and checksum (digest)",
          kCapacitiesHelp,
          FlagsOf(Ask::kAll),
          "  decant all 8,5,3\n"
          "  decant all 3,5 --moves all --goal 4 --optimal --steps\n"
          "  decant all 12,8,5 --skip 100 --limit 2\n"
          "  decant all 12,8,5 --sample 3 --seed 7\n"
          "  decant all 24,13,11,5 --goal 8,8,8,0 --max-moves 12 --summary",
          RunAllCommand};
}

}  // namespace decant::cli
