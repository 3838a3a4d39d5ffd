#include "cli/conclusion.h"

#include "cli/console.h"
#include "cli/json_output.h"
#include "decant/inspect.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {
namespace {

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

void LabelShard(const std::string& label, Json& result) {
  if (!label.empty() && result["status"] != "error") result["shard"] = ParseJson(label);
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

int Conclude(const Arguments& arguments, const Outcome& outcome, Json json, const std::string& text,
             const std::vector<LongField>& long_fields) {
  if (arguments.json()) {
    if (arguments.Has("--stats") && outcome.status != Status::kError)
      json["stats"] = ToJson(outcome.stats);
    Outcome printed = outcome;
    PrintJson(json, long_fields, printed);
    return Report(arguments, printed);
  }
  if (outcome.status != Status::kLimit && outcome.status != Status::kError) Print(text);
  return Report(arguments, outcome);
}

}  // namespace decant::cli
