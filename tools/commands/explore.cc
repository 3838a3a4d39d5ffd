#include <algorithm>

#include "base/moves.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {
namespace {

void PrintLeastCosts(std::string_view heading, const std::vector<std::pair<int64_t, int64_t>>& rows,
                     const Puzzle& puzzle) {
  const bool counts_moves = CountsMoves(puzzle);
  Print(fmt::format("{:>6}  {}\n", heading, counts_moves ? "fewest moves" : "least cost"));
  for (const auto& [amount, cost] : rows) {
    Print(fmt::format("{:>6}  {}\n", amount, cost));
    ThrowIfStopped();
  }
  if (rows.empty()) return;
  const auto& [amount, cost] =
      *std::ranges::max_element(rows, {}, [](const auto& row) { return row.second; });
  Print(fmt::format("hardest: {}, {}\n", amount,
                    counts_moves ? "in " + Plural(cost, "move") : fmt::format("at cost {}", cost)));
}

int RunExploreCommand(const Arguments& arguments) {
  const Request request = ReadRequest(arguments, Ask::kExplore);
  Callbacks callbacks;
  if (request.states) {
    callbacks.on_state = [is_json = arguments.json()](const State& state, int64_t distance) {
      Print(is_json ? fmt::format(R"({{"state":[{}],"distance":{}}})"
                                  "\n",
                                  fmt::join(state, ","), distance)
                    : fmt::format("{} {}\n", fmt::join(state, ","), distance));
    };
  }
  const Response response = Respond(request, callbacks);
  const auto& result = std::get<TableResult>(response);
  if (!arguments.json() && result.status == Status::kExplored) {
    // Standard output stays one table.
    request.states ? Tell(fmt::format("{}, depth {}", Plural(result.states, "state"),
                                      std::ssize(result.layers) - 1))
                   : PrintLayers(result);
    if (request.amounts) PrintLeastCosts("amount", result.amounts, request.puzzle);
    if (request.totals) PrintLeastCosts("total", result.totals, request.puzzle);
  }
  return Conclude(arguments, result, JsonOf(request, response));
}

}  // namespace

Command ExploreCommand() {
  return {"explore",
          "count the states that can be reached in 0, 1, 2... moves",
          kCapacitiesHelp,
          FlagsOf(Ask::kExplore),
          "  decant explore 8,5,3 --amounts\n"
          "  decant explore 3,5 --moves all --totals --cost drawn\n"
          "  decant explore 7,11,13 --moves all --max-moves 5 --stats",
          RunExploreCommand};
}

}  // namespace decant::cli
