#include "cli/output.h"

#include <algorithm>

#include "base/failure.h"
#include "base/moves.h"
#include "base/roughly.h"
#include "cli/console.h"
#include "decant/inspect.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {
namespace {

constexpr size_t kLinesBetweenChecks = 4096;

// A field of up to this many items is printed in milliseconds, and never cut.
constexpr size_t kShort = 10'000;

void PrintField(const LongField& field) {
  std::string text = "\"" + std::string(field.name) + "\":" + field.brackets[0];
  for (size_t index = 0; index < field.size; ++index) {
    if (index > 0) text += ',';
    field.append(index, text);
    if (index % 1024 != 1023) continue;
    Print(text);
    text.clear();
    if (WhyStopped()) break;
  }
  Print(text + field.brackets[1]);
}

// Two jugs that only pour can do next to nothing, so their puzzle most likely meant a tap.
std::string HintAtTap(const Arguments& arguments) {
  const bool seems_meant =
      arguments.Has("--goal") && !arguments.Has("--moves") && !arguments.words.empty() &&
      ParseCapacities(fmt::format("{}", fmt::join(arguments.words, " "))).size() <= 2;
  return seems_meant ? "; for a tap and a drain, add --moves all" : "";
}

void TellStats(const Stats& stats) {
  Tell(fmt::format("strategy {}, {} expanded, {} generated, {:.3f} s, {:.1f} MiB", stats.strategy,
                   stats.expanded, stats.generated, stats.seconds,
                   static_cast<double>(stats.peak_bytes) / (1 << 20)));
  for (int number = 0; const StageStats& stage : stats.stages) {
    Tell(fmt::format("  stage {}: {}, {} expanded, {} generated, {:.3f} s", ++number,
                     stage.strategy, stage.expanded, stage.generated, stage.seconds));
  }
}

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
  const bool gave_up = result.status == Status::kLimit;
  if (result.status == Status::kError || (gave_up && result.estimate.empty())) return;
  if (!gave_up && !result.exact) {
    Print(result.reliable ? fmt::format("about {} (standard error {})\n", Roughly(result.count),
                                        Roughly(result.standard_error))
                          : fmt::format("at least {}\n", Roughly(result.count)));
    return;
  }
  for (size_t lines = 0; const auto& [length, count] : result.by_length) {
    Print(fmt::format("{}: {}\n", Plural(length, "move"), count));
    if (++lines % kLinesBetweenChecks == 0) ThrowIfStopped();
  }
  if (gave_up)
    return Print(fmt::format("all lengths: {} {}\n", result.reliable ? "about" : "at least",
                             result.estimate));
  Print((result.by_length.empty() ? "" : "total: ") + result.count + "\n");
}

void PrintJson(const ResponseJson& json, Outcome& outcome, std::string_view id) {
  const auto& [fields, long_fields] = json;
  Print(id.empty() ? "{" : R"({"id":)" + std::string(id) + ',');
  if (std::ranges::all_of(long_fields,
                          [](const LongField& field) { return field.size <= kShort; })) {
    Print(std::string_view(Dump(fields, long_fields)).substr(1));
    return Print("\n");
  }
  std::string text = Dump(fields);
  // The status comes last, when it is known.
  for (const LongField& field : long_fields) {
    PrintField(field);
    Print(",");
    const std::optional<Failure> stop = WhyStopped();
    if (!stop) continue;
    stop->Describe(outcome);
    outcome.message = "gave up: " + outcome.message + ", while printing the answer";
    text = Dump(ToJson(outcome));
    break;
  }
  Print(text.substr(1) + "\n");
}

int ExitCodeOf(const Outcome& outcome) {
  if (outcome.status == Status::kUnsolvable) return kNoSolution;
  if (outcome.status == Status::kLimit) return kStopped;
  if (outcome.status == Status::kError) return outcome.reason == "internal" ? kOwnFault : kBadUsage;
  return kAnswered;
}

// `verify` knows decant's own denial by these two phrases.
void NameTheGoal(const Puzzle& puzzle, Outcome& outcome) {
  // A shard carries the proof in its reason and message, for `merge` to repeat.
  const bool is_shard_of_none = outcome.status == Status::kPartial && !outcome.reason.empty();
  if (outcome.status != Status::kUnsolvable && !is_shard_of_none) return;
  const Inspection read = Inspect(puzzle);
  if (puzzle.goal) {
    outcome.message += fmt::format(". The goal was read as {}",
                                   read.goal == "never" ? Lower(Trim(*puzzle.goal)) : read.goal);
  } else {
    outcome.message += fmt::format(
        ". No goal was given, so split:2 was assumed: two jugs each hold half of the starting "
        "water, {}",
        FormatState(read.start));
  }
}

int Report(const Arguments& arguments, const Outcome& outcome) {
  const int code = ExitCodeOf(outcome);
  if (code == kNoSolution) {
    Tell("No solution: " + outcome.message + HintAtTap(arguments));
  } else if (code != kAnswered) {
    Tell("decant: " + outcome.message);
  }
  if (outcome.stats.threads_refused > 0) {
    Tell(fmt::format("decant: {} could not start; the others did the work",
                     Plural(outcome.stats.threads_refused, "thread")));
  }
  if (arguments.Has("--stats") && outcome.status != Status::kError) TellStats(outcome.stats);
  return code;
}

int Conclude(const Arguments& arguments, const Outcome& outcome, ResponseJson json,
             const std::string& text) {
  if (arguments.json()) {
    if (arguments.Has("--stats") && outcome.status != Status::kError)
      json.fields["stats"] = ToJson(outcome.stats);
    Outcome printed = outcome;
    PrintJson(json, printed);
    return Report(arguments, printed);
  }
  if (outcome.status != Status::kLimit && outcome.status != Status::kError) Print(text);
  return Report(arguments, outcome);
}

}  // namespace decant::cli
