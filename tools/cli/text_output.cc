#include "cli/text_output.h"

#include "base/moves.h"
#include "base/text.h"
#include "cli/console.h"
#include "fmt/format.h"

namespace decant::cli {

namespace {

constexpr size_t kLinesBetweenChecks = 4096;

}  // namespace

void PrintLayers(const ExploreResult& result) {
  Print(fmt::format("{}, depth {}\nlayers:", Plural(result.states, "state"),
                    std::ssize(result.layers) - 1));
  for (size_t depth = 0; depth < result.layers.size(); ++depth) {
    Print(" " + std::to_string(result.layers[depth]));
    if (depth % kLinesBetweenChecks == kLinesBetweenChecks - 1) ThrowIfStopped();
  }
  Print("\n");
  if (!result.farthest.empty()) Print(fmt::format("farthest: {}\n", FormatState(result.farthest)));
}

void PrintSteps(State state, std::span<const Move> moves, bool may_be_cut) {
  Print(fmt::format("Start: {}\n", FormatState(state)));
  for (size_t step = 0; step < moves.size(); ++step) {
    Apply(moves[step], state);
    Print(fmt::format("{}. {}: {}\n", step + 1, FormatMove(moves[step]), FormatState(state)));
    if (may_be_cut && step % kLinesBetweenChecks == kLinesBetweenChecks - 1) ThrowIfStopped();
  }
}

std::string DescribeList(const ListResult& result) {
  return fmt::format("{}, digest {}{}{}", Plural(result.count, "solution"),
                     FormatDigest(result.digest),
                     result.status == Status::kPartial ? " (one shard)" : "",
                     result.complete ? "" : " (incomplete)");
}

void PrintCount(const CountResult& result) {
  if (result.status == Status::kLimit || result.status == Status::kError) return;
  if (!result.exact)
    return Print(
        fmt::format("about {} (standard error {}){}\n", result.count, result.standard_error,
                    result.reliable ? "" : "; unreliable: a few samples carry most of the weight"));
  for (size_t lines = 0; const auto& [length, count] : result.by_length) {
    Print(fmt::format("{}: {}\n", Plural(length, "move"), count));
    if (++lines % kLinesBetweenChecks == 0) ThrowIfStopped();
  }
  Print((result.by_length.empty() ? "" : "total: ") + result.count + "\n");
}

}  // namespace decant::cli
