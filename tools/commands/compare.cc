#include <algorithm>
#include <set>

#include "base/names.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "cli/suite_report.h"
#include "decant/strategy.h"
#include "fmt/format.h"
#include "formats/strategy_name.h"
#include "options/option_table.h"

namespace decant::cli {
namespace {

void PrintTable(const std::vector<Trial>& trials, Job job) {
  size_t width = 0;
  Conditions conditions;
  for (const Trial& trial : trials) {
    width = std::max(width, DescribeTrial(trial, job).size());
    conditions.Add(trial);
  }
  Print(fmt::format("{:<17}{:<{}}  {:<17}{:>12}{:>13}{:>11}{:>9}  ran\n", "strategy", "result",
                    width, "digest", "expanded", "generated", "ms", "MiB"));
  for (const Trial& trial : trials) {
    const Stats& stats = trial.stats;
    Print(fmt::format("{:<17}{:<{}}  {:<17}{:>12}{:>13}{:>11.2f}{:>9.2f}  {}\n", trial.strategy,
                      DescribeTrial(trial, job), width,
                      trial.IsFinished() && !trial.digest.empty() ? trial.digest : "-",
                      stats.expanded, stats.generated, stats.seconds * 1000,
                      static_cast<double>(stats.peak_bytes) / (1 << 20),
                      conditions.WhatRan(trial.strategy)));
  }
  Print(conditions.Notes());
}

// Whether an option that belongs to some jobs bears on this one.
bool BearsOnJob(std::string_view option, Job job) {
  if (option == "within") return job == Job::kSolve;
  if (option == "by_length") return job == Job::kCount;
  return option != "optimal" || job == Job::kAll || job == Job::kCount;
}

void CheckFlagsForJobs(const Request& flags, const std::vector<Job>& jobs) {
  for (const auto& [spec, interface] : flags.given) {
    const std::string_view name = spec->name;
    if (std::ranges::any_of(jobs, [&](Job job) { return BearsOnJob(name, job); })) continue;
    const std::string message =
        fmt::format("{} has no effect on the job {}", spec->Spelled(interface), NameOf(jobs[0]));
    if (name == "within") throw BadInput(message + "; give --job solve");
    Warn(message);
  }
}

// Listing, unless the options make sense only for finding one plan.
Job DefaultJob(const Request& request) {
  const auto is_named = [&](const StrategyInfo& strategy) {
    return std::ranges::any_of(request.strategies, [&](const std::string& name) {
      return ParseStrategy(name).strategy == strategy.name;
    });
  };
  std::set<Job> jobs;
  for (const StrategyInfo& strategy : ListStrategies()) {
    if (is_named(strategy)) jobs.insert(strategy.jobs.begin(), strategy.jobs.end());
  }
  const bool only_solves = jobs.contains(Job::kSolve) && !jobs.contains(Job::kAll);
  return request.within || only_solves ? Job::kSolve : Job::kAll;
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
  const Request flags = ReadRequestWithoutPuzzle(arguments, Ask::kCompare);
  const std::vector<SuiteEntry> suite = ReadSuite(*arguments.Text("--suite"));
  const auto job_of = [&](Ask ask) {
    return flags.job ? *flags.job : ParseName<Job>(AskName(ask), "ask");
  };
  std::vector<Job> jobs;
  for (const SuiteEntry& entry : suite) jobs.push_back(job_of(entry.ask));
  CheckFlagsForJobs(flags, jobs);
  WarnOfUnusedOptions(suite, flags, [&](const Request& request, const OptionSpec& option) {
    return option.asks.Has(Ask::kCompare) && BearsOnJob(option.name, job_of(request.ask));
  });
  const bool is_csv = arguments.Has("--csv");
  SuiteSummary summary;
  bool agree = true;
  bool has_answer = false;
  for (size_t done = 0, rows = 0; done < suite.size() && !Interrupted(); ++done) {
    const SuiteEntry& entry = suite[done];
    Request request = ReadLine(entry.line, flags);
    request.ask = Ask::kCompare;
    request.job = jobs[done];
    request.progress = nullptr;
    const auto print_row = [&](const Trial& trial) {
      if (is_csv && rows++ == 0) Print(kCsvHeader);
      const Json row = SuiteRow(entry, request, trial);
      if (is_csv || arguments.json()) Print(is_csv ? AsCsv(row) : Dump(row) + "\n");
      Flush();
      if (CanShowProgress())
        ShowProgressLine(
            fmt::format("puzzle {} of {}: {} done", done + 1, suite.size(), trial.strategy));
    };
    const auto result = std::get<CompareResult>(Respond(request, {.on_trial = print_row}));
    if (result.status == Status::kError) return Conclude(arguments, result, {ToJson(result)});
    if (result.status == Status::kSolved) summary.Add(result.trials);
    has_answer |= std::ranges::any_of(result.trials, &Trial::IsFinished);
    const std::string disagreement = ExplainDisagreement(entry, jobs[done], result);
    if (disagreement.empty()) continue;
    Tell(disagreement);
    agree = false;
  }
  if (!is_csv && !arguments.json()) Print(summary.Table());
  return ConcludeComparison(agree, has_answer);
}

int RunCompareCommand(const Arguments& arguments) {
  if (arguments.Has("--csv") && arguments.json()) throw BadInput("give --csv or --json, not both");
  if (arguments.Has("--suite")) return CompareOnSuite(arguments);
  Request request = ReadRequest(arguments, Ask::kCompare);
  const bool names_job = request.job.has_value();
  const Job job = names_job ? *request.job : DefaultJob(request);
  request.job = job;
  CheckFlagsForJobs(request, {job});
  const auto result = std::get<CompareResult>(Respond(request));
  if (result.status == Status::kError) return Conclude(arguments, result, {ToJson(result)});
  const auto finished = std::ranges::count_if(result.trials, &Trial::IsFinished);
  if (arguments.json()) {
    Json rows = Json::array();
    for (const Trial& trial : result.trials) rows.push_back(RowOf(request, trial));
    Print(Dump({{"agree", result.agree}, {"rows", rows}}) + "\n");
  } else if (arguments.Has("--csv")) {
    Print(kCsvHeader);
    for (const Trial& trial : result.trials) Print(AsCsv(RowOf(request, trial)));
  } else {
    PrintTable(result.trials, job);
    if (result.agree && finished > 1) Print(fmt::format("All {} that finished agree.\n", finished));
    if (!names_job && job == Job::kAll)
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
          FlagsOf(Ask::kCompare, {{"--suite", "FILE", "puzzles in the format of decant batch"},
                                  {"--csv", "", "a row for each puzzle and strategy"}}),
          "  decant compare 8,5,3\n"
          "  decant generate --jugs 4 --cases 20 | decant compare --suite - --strategy bfs,astar\n"
          "  decant compare 24,13,11,5 --goal 8,8,8,0 --job solve --time-limit 5",
          RunCompareCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
