#include "cli/text_output.h"

#include "cli/console.h"
#include "fmt/format.h"
#include "model/model.h"
#include "text/text.h"

namespace decant::cli {

void PrintSteps(State state, std::span<const Move> moves) {
  Print(fmt::format("Start: {}\n", FormatState(state)));
  for (size_t step = 0; step < moves.size(); ++step) {
    Apply(moves[step], state);
    Print(fmt::format("{}. {}: {}\n", step + 1, FormatMove(moves[step]), FormatState(state)));
    ThrowIfInterrupted();
  }
}

std::string DescribeList(const ListResult& result) {
  return fmt::format("{}, digest {}{}{}", Plural(result.count, "solution"),
                     FormatDigest(result.digest),
                     result.status == Status::kPartial ? " (one shard)" : "",
                     result.complete ? "" : " (incomplete)");
}

std::string DescribeCount(const CountResult& result) {
  if (!result.exact)
    return fmt::format("about {} (standard error {})\n", result.count, result.standard_error);
  std::string text;
  for (const auto& [length, count] : result.by_length)
    text += fmt::format("{}: {}\n", Plural(length, "move"), count);
  return text + (text.empty() ? "" : "total: ") + result.count + "\n";
}

}  // namespace decant::cli
