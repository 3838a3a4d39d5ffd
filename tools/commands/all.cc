#include "base/moves.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "fmt/format.h"

namespace decant::cli {
namespace {

// `number` counts the solutions that are printed in words.
Callbacks PrintersOfSolutions(bool is_json, bool in_words, uint64_t& number) {
  if (in_words && !is_json) {
    return {.on_solution = [&number](std::span<const State> states) {
      ++number;
      Print(fmt::format("{}Solution {} ({})\n", number == 1 ? "" : "\n", number,
                        Plural(states.size() - 1, "move")));
      PrintSteps(states[0], MovesThrough(states));
      return true;
    }};
  }
  if (in_words) Warn("--steps has no effect with --json");
  const auto write = [](std::string_view lines) {
    Print(lines);
    Flush();
    return true;
  };
  return {.on_lines = write, .line_format = is_json ? LineFormat::kJson : LineFormat::kText};
}

int RunAllCommand(const Arguments& arguments) {
  Request request = ReadRequest(arguments, Ask::kAll);
  request.warn = Warn;
  WidenPipe();
  uint64_t number = 0;
  Callbacks printers;
  if (!request.summary) printers = PrintersOfSolutions(arguments.json(), request.steps, number);
  printers.is_stored = IsOutputStored();
  Response response = Respond(request, printers);
  auto& result = std::get<ListResult>(response);
  NameTheGoal(request.puzzle, result);
  const bool has_total = result.status != Status::kError && result.status != Status::kUnsolvable;
  if (has_total && !arguments.json())
    request.summary ? Print(DescribeList(result) + "\n") : Tell(DescribeList(result));
  // Where --limit ended the list, this says how to go on.
  if (result.status == Status::kSolved && !result.message.empty() && !arguments.json())
    Tell("decant: " + result.message);
  return Conclude(arguments, result, JsonOf(request, response));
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
