#include <algorithm>

#include "cli/common.h"
#include "cli/console.h"
#include "cli/text_output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "io/result_json.h"

namespace decant::cli {
namespace {

void PrintAmounts(const TableResult& result) {
  Print("amount  fewest moves\n");
  for (const auto& [amount, moves] : result.amounts) {
    Print(fmt::format("{:>6}  {}\n", amount, moves));
    ThrowIfStopped();
  }
  const auto& [amount, moves] =
      *std::ranges::max_element(result.amounts, {}, [](const auto& row) { return row.second; });
  Print(fmt::format("hardest: {}, in {}\n", amount, Plural(moves, "move")));
}

int RunExploreCommand(const Arguments& arguments) {
  const Puzzle puzzle = ReadPuzzle(arguments);
  const bool has_amounts = arguments.Has("--amounts");
  std::function<void(const State&, int64_t)> print_state;
  if (arguments.Has("--states")) {
    print_state = [is_json = arguments.json()](const State& state, int64_t distance) {
      Print(is_json ? fmt::format(R"({{"state":[{}],"distance":{}}})"
                                  "\n",
                                  fmt::join(state, ","), distance)
                    : fmt::format("{} {}\n", fmt::join(state, ","), distance));
    };
  }
  const TableResult result = has_amounts || print_state
                                 ? Tabulate(puzzle, ReadOptions(arguments), print_state)
                                 : TableResult{Explore(puzzle, ReadOptions(arguments)), {}};
  if (!arguments.json() && result.status == Status::kExplored) {
    // Standard output stays one table.
    print_state ? Tell(fmt::format("{}, depth {}", Plural(result.states, "state"),
                                   std::ssize(result.layers) - 1))
                : PrintLayers(result);
    if (has_amounts) PrintAmounts(result);
  }
  return Conclude(arguments, result, ToJson(result), "",
                  has_amounts ? TablesOf(result) : LayersOf(result));
}

}  // namespace

Command ExploreCommand() {
  return {"explore",
          "count the reachable states, layer by layer",
          kCapacitiesHelp,
          WithSearchFlags({{"--amounts", "", "the fewest moves for each amount"},
                           {"--states", "", "print every state and its distance"}}),
          "  decant explore 8,5,3 --amounts\n"
          "  decant explore 7,11,13 --moves all --max-moves 5 --stats",
          RunExploreCommand};
}

}  // namespace decant::cli
