#include <algorithm>

#include "base/names.h"
#include "base/options.h"
#include "cli/common.h"
#include "cli/console.h"
#include "cli/suite_report.h"
#include "decant/strategy.h"
#include "fmt/format.h"
#include "io/result_json.h"

namespace decant::cli {
namespace {

std::string DescribeResult(const Trial& trial, Job job) {
  if (trial.status == Status::kLimit) return "limit: " + trial.reason;
  if (trial.status == Status::kError) return trial.reason;
  if (trial.status == Status::kUnsolvable) return "no solution";
  if (job == Job::kSolve)
    return fmt::format("cost {}{}", trial.cost, trial.optimal ? "" : " (unproved)");
  return trial.count + (job == Job::kExplore ? " states" : " solutions");
}

void PrintTable(const std::vector<Trial>& trials, Job job) {
  size_t width = 0;
  for (const Trial& trial : trials) width = std::max(width, DescribeResult(trial, job).size());
  Print(fmt::format("{:<17}{:<{}}  {:<17}{:>12}{:>13}{:>11}{:>9}\n", "strategy", "result", width,
                    "digest", "expanded", "generated", "ms", "MiB"));
  for (const Trial& trial : trials) {
    const Stats& stats = trial.stats;
    Print(fmt::format("{:<17}{:<{}}  {:<17}{:>12}{:>13}{:>11.2f}{:>9.2f}\n", trial.strategy,
                      DescribeResult(trial, job), width,
                      trial.IsFinished() && !trial.digest.empty() ? trial.digest : "-",
                      stats.expanded, stats.generated, stats.seconds * 1000,
                      static_cast<double>(stats.peak_bytes) / (1 << 20)));
  }
}

CompareOptions ReadCompareOptions(const Arguments& arguments) {
  return Extend<CompareOptions>(ReadOptions(arguments), [&](CompareOptions& compare) {
    compare.job = ParseName<Job>(arguments.Text("--job").value_or("all"), "--job");
    compare.strategies = arguments.List("--strategy");
    compare.optimal = arguments.Has("--optimal");
    compare.by_length = arguments.Has("--by-length");
  });
}

int ConcludeComparison(bool agree, bool has_answer) {
  if (!agree) {
    Tell("decant: the answers disagree, which is a fault in decant unless a suite's key is wrong");
    return kOwnFault;
  }
  if (has_answer && !Interrupted()) return kAnswered;
  Tell(Interrupted() ? "decant: gave up: interrupted" : "decant: gave up: no strategy finished");
  return kStopped;
}

int CompareOnSuite(const Arguments& arguments) {
  if (!arguments.words.empty() || std::ranges::any_of(WithPuzzleFlags({}), [&](const Flag& flag) {
        return arguments.Has(flag.name);
      }))
    throw BadInput("give a puzzle or --suite, not both");
  const CompareOptions common = ReadCompareOptions(arguments);
  const std::vector<SuiteEntry> suite = ReadSuite(*arguments.Text("--suite"));
  const auto job_of = [&](const SuiteEntry& entry) {
    return arguments.Has("--job") ? common.job : ParseName<Job>(entry.request.ask, "ask");
  };
  std::ranges::for_each(suite, job_of);
  const bool is_csv = arguments.Has("--csv");
  SuiteSummary summary;
  bool agree = true;
  bool has_answer = false;
  for (size_t done = 0, rows = 0; done < suite.size() && !Interrupted(); ++done) {
    const SuiteEntry& entry = suite[done];
    CompareOptions options = common;
    options.job = job_of(entry);
    options.optimal |= entry.request.optimal;
    options.by_length |= entry.request.by_length;
    options.progress = nullptr;
    options.on_trial = [&](const Trial& trial) {
      if (is_csv && rows++ == 0) Print(kCsvHeader);
      if (is_csv || arguments.json())
        Print(is_csv ? AsCsv(SuiteRow(entry, trial)) : Dump(SuiteRow(entry, trial)) + "\n");
      Flush();
      if (CanShowProgress())
        ShowProgressLine(
            fmt::format("puzzle {} of {}: {} done", done + 1, suite.size(), trial.strategy));
    };
    const CompareResult result = Compare(entry.request.puzzle, options);
    if (result.status == Status::kError) return Conclude(arguments, result, ToJson(result), "");
    if (result.status == Status::kSolved) summary.Add(result.trials);
    has_answer |= std::ranges::any_of(result.trials, &Trial::IsFinished);
    if (result.agree && std::ranges::all_of(result.trials, [&](const Trial& trial) {
          return MatchesKey(entry, trial);
        }))
      continue;
    Tell(fmt::format("decant: the answers to {} disagree", Quote(entry.Name())));
    agree = false;
  }
  if (!is_csv && !arguments.json()) Print(summary.Table());
  return ConcludeComparison(agree, has_answer);
}

int RunCompareCommand(const Arguments& arguments) {
  if (arguments.Has("--csv") && arguments.json()) throw BadInput("give --csv or --json, not both");
  if (arguments.Has("--suite")) return CompareOnSuite(arguments);
  const CompareOptions options = ReadCompareOptions(arguments);
  const CompareResult result = Compare(ReadPuzzle(arguments), options);
  if (result.status == Status::kError) return Conclude(arguments, result, ToJson(result), "");
  const auto finished = std::ranges::count_if(result.trials, &Trial::IsFinished);
  if (arguments.json()) {
    Json rows = Json::array();
    for (const Trial& trial : result.trials) rows.push_back(ToJson(trial));
    Print(Dump({{"agree", result.agree}, {"rows", rows}}) + "\n");
  } else if (arguments.Has("--csv")) {
    Print(kCsvHeader);
    for (const Trial& trial : result.trials) Print(AsCsv(ToJson(trial)));
  } else {
    PrintTable(result.trials, options.job);
    if (result.agree && finished > 1) Print(fmt::format("All {} that finished agree.\n", finished));
    if (!arguments.Has("--job"))
      Print("These list every solution; --job solve has the others, which find one.\n");
  }
  const auto is_unsupported = [](const Trial& trial) { return trial.reason == "unsupported"; };
  if (std::ranges::all_of(result.trials, is_unsupported)) return Report({}, result.trials[0]);
  return ConcludeComparison(result.agree, finished > 0);
}

}  // namespace

Command CompareCommand() {
  return {"compare",
          "run strategies on a puzzle or a suite, and check that they agree",
          kCapacitiesHelp,
          WithLimitFlags(WithPuzzleFlags(
              {{"--job", "JOB",
                "all (the default), solve, count or explore; in a suite, each line's ask"},
               {"--strategy", "NAMES",
                "such as bfs,astar,astar:receivers; default: all that do the job"},
               {"--suite", "FILE", "puzzles in the format of decant batch"},
               {"--csv", "", "a row for each puzzle and strategy"},
               {"--optimal", "", "only the optimal solutions"},
               {"--by-length", "", "compare the count of each length too"},
               {"--stats", "", "always on; limits apply to each strategy alone"}})),
          "  decant compare 8,5,3\n"
          "  decant generate --jugs 4 --cases 20 | decant compare --suite - --strategy bfs,astar\n"
          "  decant compare 24,13,11,5 --goal 8,8,8,0 --job solve --time-limit 5",
          RunCompareCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
