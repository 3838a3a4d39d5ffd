#include "cli/common.h"

#include "base/failure.h"
#include "base/line_reader.h"
#include "base/names.h"
#include "cli/console.h"
#include "cli/json_output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "io/puzzle_json.h"
#include "io/result_json.h"
#include "io/shards.h"
#include "model/model.h"

namespace decant::cli {
namespace {

constexpr int kMostShards = 1'000'000;

std::vector<int64_t> CapacitiesIn(const Arguments& arguments) {
  return ParseCapacities(fmt::format("{}", fmt::join(arguments.words, " ")));
}

// Two jugs that only pour can do next to nothing, so their puzzle most likely meant a tap.
std::string HintAtTap(const Arguments& arguments) {
  const bool seems_meant = arguments.Has("--goal") && !arguments.Has("--moves") &&
                           !arguments.Has("--puzzle") && CapacitiesIn(arguments).size() <= 2;
  return seems_meant ? "; for a tap and a drain, add --moves all" : "";
}

Puzzle ReadPuzzleFile(const std::string& path) {
  try {
    const std::string text = ReadAll(*OpenInput(path), kLongestPuzzleLine);
    size_t begin = 0;
    for (size_t end = 0; (end = text.find('\n', begin)) != std::string::npos; begin = end + 1) {
      const std::string_view line = std::string_view(text).substr(begin, end - begin);
      if (!Trim(line).empty() && !IsTitle(line)) break;
    }
    return RequestFromJson(ParseJson(text.substr(begin))).puzzle;
  } catch (const Failure& failure) {
    if (failure.status() != Status::kError) throw;
    throw BadInput(fmt::format("--puzzle {}: {}", Quote(path), failure.what()));
  }
}

}  // namespace

std::vector<Flag> WithTimeAndMemoryFlags(std::vector<Flag> own) {
  own.insert(own.end(),
             {{"--time-limit", "SECONDS", "give up after this long"},
              {"--memory-limit", "SIZE", "such as 512M; default: 3/4 of what it may use"}});
  return own;
}

std::vector<Flag> WithLimitFlags(std::vector<Flag> own) {
  own = WithTimeAndMemoryFlags(std::move(own));
  own.insert(own.end(),
             {{"--threads", "N", "default: the cores that the process may use"},

              {"--heuristic", "NAME", "auto (the default), receivers or sums"},
              {"--no-shortcuts", "", "search plainly: no cheap proofs, equal jugs or lens"}});
  return own;
}

std::vector<Flag> WithPuzzleFlags(std::vector<Flag> own) {
  own.insert(
      own.end(),
      {{"--goal", "GOAL", "4,4,0 or _,_,3 or any:4 or any:4,1 or total:4 or split:2"},
       {"--moves", "KINDS", "pour (the default), fill, empty, or all"},
       {"--start", "STATE", "default: the largest jug full; with fill, all empty"},
       {"--forbid", "STATE", "a state that may not be entered; repeatable", true},
       {"--max-moves", "N", "longer plans are not solutions"},
       {"--cost", "COST", "moves (the default), poured, drawn, moved, or prices: fill=3,pour=2"},
       {"--deny", "MOVE", "pour:A:B, fill:A or empty:A, with _ for any jug; repeatable", true},
       {"--puzzle", "FILE", "read the puzzle from JSON; other flags override it"}});
  return own;
}

std::vector<Flag> WithVerifyFlags(std::vector<Flag> own) {
  own.insert(own.end(),
             {{"--expect", "WHAT", "any (the default), optimal, all or all-optimal"},
              {"--answer-format", "FORMAT",
               "states, letters, from-0, from-1, capacities, or count for only the cost"},
              {"--allow-idle", "", "a move that shifts nothing is legal, and counts"},
              {"--strict", "", "read only plain states and moves, and no prose"}});
  return own;
}

std::vector<Flag> WithSearchFlags(std::vector<Flag> own) {
  own = WithLimitFlags(WithPuzzleFlags(std::move(own)));
  own.insert(own.end(), {{"--strategy", "NAME", "default: auto; see decant strategies"},
                         {"--stats", "", "report the strategy, states, time and memory"}});
  return own;
}

Puzzle ReadPuzzle(const Arguments& arguments) {
  if (!arguments.flag_before_stray_word.empty()) {
    throw BadInput(
        fmt::format("stray numbers after {} in {}: a flag takes one word, as in --goal 4,4,0",
                    arguments.flag_before_stray_word,
                    Quote(fmt::format("{}", fmt::join(arguments.words, " ")))));
  }
  const std::optional<std::string> file = arguments.Text("--puzzle");
  if (file.has_value() != arguments.words.empty()) {
    throw BadInput(file ? "give the capacities or --puzzle, not both"
                        : "capacities: none were given; try 8,5,3");
  }
  Puzzle puzzle = file ? ReadPuzzleFile(*file) : Puzzle();
  if (!file) puzzle.capacities = CapacitiesIn(arguments);
  if (const auto moves = arguments.Text("--moves")) puzzle.moves = ParseMoveKinds(*moves);
  if (const auto start = arguments.Text("--start")) puzzle.start = ParseAmounts(*start, "start");
  if (const auto goal = arguments.Text("--goal")) puzzle.goal = goal;
  if (const auto cost = arguments.Text("--cost")) ParseCost(*cost, puzzle);
  if (const auto most = arguments.Number("--max-moves")) puzzle.max_moves = most;
  if (arguments.Has("--forbid")) puzzle.forbid = arguments.flags.at("--forbid");
  if (arguments.Has("--deny")) puzzle.deny = arguments.flags.at("--deny");
  return puzzle;
}

Options ReadOptions(const Arguments& arguments) {
  Options options;
  options.strategy = arguments.Text("--strategy").value_or("auto");
  options.threads = static_cast<int>(arguments.Number("--threads", 1, kMostThreads).value_or(0));
  options.time_limit = arguments.Seconds("--time-limit").value_or(0);
  options.memory_limit = arguments.Bytes("--memory-limit").value_or(0);
  options.shortcuts = !arguments.Has("--no-shortcuts");
  options.heuristic =
      ParseName<Heuristic>(arguments.Text("--heuristic").value_or("auto"), "--heuristic");
  options.interrupt = &Interrupted();
  if (CanShowProgress()) options.progress = ShowProgress;
  return options;
}

VerifyOptions ReadVerifyOptions(const Arguments& arguments) {
  return Extend<VerifyOptions>(ReadOptions(arguments), [&](VerifyOptions& verify) {
    verify.expect = ParseName<Expect>(arguments.Text("--expect").value_or("any"), "--expect");
    verify.format = ParseName<AnswerFormat>(arguments.Text("--answer-format").value_or("auto"),
                                            "--answer-format");
    verify.allow_idle = arguments.Has("--allow-idle");
    verify.strict = arguments.Has("--strict");
  });
}

std::optional<Shard> ReadShard(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.Text("--shard");
  if (!text && arguments.Has("--partition")) throw BadInput("--partition: it needs --shard");
  if (!text) return std::nullopt;
  const size_t slash = text->find('/');
  if (slash == std::string::npos)
    throw BadInput(fmt::format("--shard: {} is not I/N, such as 1/16", Quote(*text)));
  const int64_t count = ParseNumber(text->substr(slash + 1), "--shard", 1, kMostShards);
  return Shard{static_cast<int>(ParseNumber(text->substr(0, slash), "--shard", 1, count)),
               static_cast<int>(count),
               static_cast<int>(arguments.Number("--partition", 1, 2).value_or(2))};
}

void LabelShard(const Arguments& arguments, const Puzzle& puzzle, const char* job, Json& result) {
  const std::optional<Shard> shard = ReadShard(arguments);
  if (!shard || result["status"] == "error") return;
  result["shard"] = ShardLabel({job, CanonicalName(MakeModel(puzzle)), arguments.Has("--optimal"),
                                arguments.Has("--by-length"), shard->count, shard->partition},
                               shard->index);
}

int ExitCodeOf(const Outcome& outcome) {
  if (outcome.status == Status::kUnsolvable) return kNoSolution;
  if (outcome.status == Status::kLimit) return kStopped;
  if (outcome.status == Status::kError) return outcome.reason == "internal" ? kOwnFault : kBadUsage;
  return kAnswered;
}

void AddStats(const Arguments& arguments, const Outcome& outcome, Json& result) {
  if (arguments.Has("--stats") && outcome.status != Status::kError)
    result["stats"] = ToJson(outcome.stats);
}

int Report(const Arguments& arguments, const Outcome& outcome) {
  const Stats& stats = outcome.stats;
  const int code = ExitCodeOf(outcome);
  if (code == kNoSolution) {
    Tell("No solution: " + outcome.message + HintAtTap(arguments));
  } else if (code != kAnswered) {
    Tell("decant: " + outcome.message);
  }
  if (stats.threads_refused > 0) {
    Tell(fmt::format("decant: {} could not start; the others did the work",
                     Plural(stats.threads_refused, "thread")));
  }
  if (arguments.Has("--stats") && outcome.status != Status::kError) {
    Tell(fmt::format("strategy {}, {} expanded, {} generated, {:.3f} s, {:.1f} MiB", stats.strategy,
                     stats.expanded, stats.generated, stats.seconds,
                     static_cast<double>(stats.peak_bytes) / (1 << 20)));
  }
  return code;
}

int Conclude(const Arguments& arguments, const Outcome& outcome, Json json, const std::string& text,
             const std::vector<LongField>& long_fields) {
  if (arguments.json()) {
    AddStats(arguments, outcome, json);
    Outcome printed = outcome;
    PrintJson(json, long_fields, printed);
    return Report(arguments, printed);
  }
  if (outcome.status != Status::kLimit && outcome.status != Status::kError) Print(text);
  return Report(arguments, outcome);
}

}  // namespace decant::cli
