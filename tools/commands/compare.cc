#include "api/compare.h"

#include <algorithm>

#include "cli/common.h"
#include "cli/console.h"
#include "fmt/format.h"
#include "io/result_json.h"
#include "text/names.h"

namespace decant::cli {
namespace {

Json RowAsJson(const Trial& trial, Job job) {
  Json row = {{"strategy", trial.strategy}};
  row.update(ToJson(static_cast<const Outcome&>(trial)));
  if (trial.IsFinished() && job != Job::kSolve) {
    row["count"] = trial.count;
    if (!trial.digest.empty()) row["digest"] = trial.digest;
  } else if (trial.status == Status::kSolved) {
    row.update({{"optimal", trial.optimal}, {"cost", trial.cost}, {"length", trial.length}});
  }
  Json stats = ToJson(trial.stats);
  stats.erase("strategy");
  row.update(stats);
  return row;
}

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
  Print(fmt::format("{:<14}{:<{}}  {:<17}{:>12}{:>13}{:>11}{:>9}\n", "strategy", "result", width,
                    "digest", "expanded", "generated", "ms", "MiB"));
  for (const Trial& trial : trials) {
    const Stats& stats = trial.stats;
    Print(fmt::format("{:<14}{:<{}}  {:<17}{:>12}{:>13}{:>11.2f}{:>9.2f}\n", trial.strategy,
                      DescribeResult(trial, job), width,
                      trial.IsFinished() && !trial.digest.empty() ? trial.digest : "-",
                      stats.expanded, stats.generated, stats.seconds * 1000,
                      static_cast<double>(stats.peak_bytes) / (1 << 20)));
  }
}

int RunCompareCommand(const Arguments& arguments) {
  const Puzzle puzzle = ReadPuzzle(arguments);
  const Job job = ParseJob(arguments.Text("--job").value_or("all"), "--job");
  MakeModel(puzzle, job == Job::kExplore ? GoalUse::kIgnored : GoalUse::kNeeded);
  const auto options = Extend<TrialOptions>(ReadOptions(arguments), [&](TrialOptions& trial) {
    trial.optimal = arguments.Has("--optimal");
    trial.by_length = arguments.Has("--by-length");
  });
  const std::vector<Trial> trials = RunTrials(puzzle, job, Strategies(), options);
  const bool agree = Agree(trials);
  const auto finished = std::ranges::count_if(trials, &Trial::IsFinished);
  if (arguments.json()) {
    Json rows = Json::array();
    for (const Trial& trial : trials) rows.push_back(RowAsJson(trial, job));
    Print(Dump({{"agree", agree}, {"rows", rows}}) + "\n");
  } else {
    PrintTable(trials, job);
    if (agree && finished > 1) Print(fmt::format("All {} that finished agree.\n", finished));
  }
  if (!agree) {
    Tell("decant: the strategies disagree, which is a fault in decant");
    return kOwnFault;
  }
  if (finished > 0 && !Interrupted()) return kAnswered;
  Tell(Interrupted() ? "decant: gave up: interrupted"
                     : "decant: gave up: every strategy hit a limit");
  return kStopped;
}

}  // namespace

Command CompareCommand() {
  return {"compare",
          "run every strategy on one puzzle, and check that they agree",
          kCapacitiesHelp,
          WithLimitFlags(
              WithPuzzleFlags({{"--job", "JOB", "all (the default), solve, count or explore"},
                               {"--optimal", "", "only the optimal solutions"},
                               {"--by-length", "", "compare the count of each length too"},
                               {"--stats", "", "always on; limits apply to each strategy alone"}})),
          "  decant compare 8,5,3\n"
          "  decant compare 24,13,11,5 --goal 8,8,8,0 --job solve --time-limit 5",
          RunCompareCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
