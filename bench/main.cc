// Runs every contender on every puzzle of a suite, under Google Benchmark, whose flags it also
// takes:
//
//   decant_bench [--suite=FILE] [--strategy=NAME,NAME] [--time-limit=SECONDS] [--threads=1,2]
//                [--ablation=1] [--handicap=NAME]
//
// --handicap makes one contender do its work four times, to try the regression gate with.
// It exits 1 if answers disagree or nothing was measured, and 2 on bad input.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <set>

#include "base/failure.h"
#include "base/names.h"
#include "benchmark/benchmark.h"
#include "cli/command.h"
#include "cli/suite.h"
#include "contenders.h"
#include "fmt/format.h"
#include "options/option_table.h"

namespace decant::bench {
namespace {

struct Entry {
  std::string id;
  Puzzle puzzle;
  CompareOptions options;
  std::vector<Trial> trials;  // One of each contender so far, for the cross-check.
};

struct Run {
  Entry& entry;
  Contender contender;
  CompareOptions options;
  int repeats;
  std::optional<Trial> first;
};

struct Totals {
  int measured = 0;
  bool has_wrong_answer = false;
};

bool IsUsedInBenchmark(const Request& request, const OptionSpec& option) {
  const std::string_view name = option.name;
  if (name == "limit" || name == "skip" || name == "longest" || name == "sample") {
    throw BadInput(
        fmt::format("{}: a benchmark lists every solution; bound it with max_moves", name));
  }
  return (name == "optimal" || name == "by_length" || name == "within") &&
         option.asks.Has(request.ask);
}

std::deque<Entry> ReadEntries(const std::string& path) {
  std::deque<Entry> entries;
  std::set<std::string> ids;
  const std::vector<cli::SuiteEntry> suite = cli::ReadSuite(path);
  cli::WarnOfUnusedOptions(suite, {}, IsUsedInBenchmark);
  for (const cli::SuiteEntry& entry : suite) {
    const Request request = ReadLine(entry.line);
    if (!ids.insert(entry.Name()).second)
      throw BadInput(fmt::format("the id {} is used twice", Quote(entry.Name())));
    CompareOptions options;
    options.job = ParseName<Job>(AskName(request.ask), "ask");
    options.optimal = request.optimal && options.job != Job::kSolve;
    options.by_length = request.by_length && options.job == Job::kCount;
    if (options.job == Job::kSolve) options.within = request.within;
    options.shortcuts = false;
    entries.push_back({entry.Name(), request.puzzle, options, {}});
  }
  return entries;
}

// Saved baselines hold this text, so it must not change. Any plan is right for `dfs`.
std::string AnswerOf(const Trial& trial, Job job) {
  if (trial.status == Status::kUnsolvable) return "unsolvable";
  if (job != Job::kSolve) return trial.count + (trial.digest.empty() ? "" : " " + trial.digest);
  return trial.optimal ? fmt::format("cost {}", trial.cost) : "solved";
}

// Compare checks only the strategies of one call, and here each has a call of its own.
bool Contradict(const Trial& one, const Trial& other, Job job) {
  if (one.reason == "internal") return true;
  if (!one.IsFinished() || !other.IsFinished()) return false;
  if (job != Job::kSolve || one.status != other.status)
    return AnswerOf(one, job) != AnswerOf(other, job);
  return one.status == Status::kSolved &&
         other.cost < (one.optimal ? one.cost : one.stats.lower_bound);
}

void SetCounters(const Trial& trial, Job job, benchmark::UserCounters& counters) {
  counters["expanded"] = static_cast<double>(trial.stats.expanded);
  counters["generated"] = static_cast<double>(trial.stats.generated);
  counters["peak_bytes"] = static_cast<double>(trial.stats.peak_bytes);
  if (job != Job::kSolve) {
    counters[job == Job::kExplore ? "states" : "solutions"] = {
        std::min(std::strtod(trial.count.c_str(), nullptr), 1e290),
        benchmark::Counter::kIsIterationInvariantRate};
  } else if (trial.status == Status::kSolved) {
    counters["cost"] = static_cast<double>(trial.cost);
    counters["lower_bound"] = static_cast<double>(trial.stats.lower_bound);
  }
}

void Measure(benchmark::State& state, Run& run, Totals& totals) {
  Entry& entry = run.entry;
  const Job job = run.options.job;
  const auto attempt = [&] { return run.contender.run(entry.puzzle, run.options); };
  // The run that shows whether it finishes is also the first that is timed.
  bool has_untimed_trial = !run.first;
  if (!run.first) {
    // Even a filter that picks one contender has another to hold it to.
    if (entry.trials.empty() && run.contender.name != "auto")
      entry.trials.push_back(RunStrategy("auto", entry.puzzle, run.options));
    entry.trials.push_back(*(run.first = attempt()));
  }
  Trial trial = *run.first;
  if (std::ranges::any_of(entry.trials, [&](const Trial& other) {
        return Contradict(trial, other, job) || Contradict(other, trial, job);
      })) {
    totals.has_wrong_answer = true;
    return state.SkipWithError("wrong: the answers disagree");
  }
  if (!trial.IsFinished()) {
    return state.SkipWithError(
        (trial.status == Status::kLimit ? "limit: " + trial.reason : "unsupported").c_str());
  }
  // It has finished within the limit once. A slow repetition should count, not be cut short.
  run.options.time_limit = 0;
  for ([[maybe_unused]] auto iteration : state) {
    double seconds = 0;
    for (int repeat = 0; repeat < run.repeats; ++repeat) {
      if (!std::exchange(has_untimed_trial, false)) trial = attempt();
      seconds += trial.stats.seconds;
    }
    // The search's own time, as in the rows of `compare`.
    state.SetIterationTime(seconds);
  }
  const std::string answer = AnswerOf(trial, job);
  totals.has_wrong_answer |= trial.IsFinished() && answer != AnswerOf(*run.first, job);
  ++totals.measured;
  state.SetLabel(answer);
  SetCounters(trial, job, state.counters);
}

cli::Arguments ReadArguments(std::span<char*> words) {
  cli::Arguments arguments;
  for (const std::string_view word : words) {
    const std::string flag(word.substr(0, word.find('=')));
    if (flag == word || !std::set<std::string>{"--suite", "--strategy", "--time-limit", "--threads",
                                               "--ablation", "--handicap"}
                             .contains(flag)) {
      throw BadInput(Quote(word) + " is not a flag of the form --suite=FILE; see bench/main.cc");
    }
    arguments.flags[flag] = {std::string(word.substr(flag.size() + 1))};
  }
  return arguments;
}

int RunSuite(const cli::Arguments& arguments, bool only_lists) {
  std::deque<Entry> entries =
      ReadEntries(arguments.Text("--suite").value_or(DECANT_SUITES "/classic.jsonl"));
  std::deque<Run> runs;
  Totals totals;
  for (Entry& entry : entries) {
    CompareOptions options = entry.options;
    options.time_limit = arguments.Seconds("--time-limit").value_or(1);
    if (arguments.Has("--ablation") && options.job != Job::kExplore) continue;
    for (const Contender& contender : arguments.Has("--ablation")
                                          ? Ablation()
                                          : HeadToHead(options.job, arguments.List("--strategy"))) {
      for (const int64_t threads :
           ParseAmounts(arguments.Text("--threads").value_or("0"), "--threads")) {
        options.threads = static_cast<int>(std::min<int64_t>(threads, 1024));
        Run& run = runs.emplace_back(Run{
            entry, contender, options, arguments.Text("--handicap") == contender.name ? 4 : 1, {}});
        const std::string name =
            fmt::format("{}/{}/{}{}", NameOf(options.job), entry.id, contender.name,
                        threads == 0 ? "" : fmt::format("@{}", threads));
        benchmark::RegisterBenchmark(
            name.c_str(), [&run, &totals](benchmark::State& state) { Measure(state, run, totals); })
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
  benchmark::AddCustomContext("decant", DECANT_BUILD);
  const size_t matched = benchmark::RunSpecifiedBenchmarks();
  if (only_lists && matched > 0) return 0;
  if (totals.has_wrong_answer) std::fputs("decant_bench: the answers disagree\n", stderr);
  if (totals.measured == 0) std::fputs("decant_bench: nothing was measured\n", stderr);
  return totals.has_wrong_answer || totals.measured == 0 ? 1 : 0;
}

}  // namespace
}  // namespace decant::bench

int main(int argc, char** argv) {
  const bool only_lists = std::any_of(argv, argv + argc, [](std::string_view word) {
    return word == "--benchmark_list_tests" || word == "--benchmark_list_tests=true" ||
           word == "--benchmark_list_tests=1";
  });
  benchmark::Initialize(&argc, argv);
  try {
    return decant::bench::RunSuite(decant::bench::ReadArguments({argv + 1, argv + argc}),
                                   only_lists);
  } catch (const decant::Failure& failure) {
    std::fprintf(stderr, "decant_bench: %s\n", failure.what());
    return 2;
  }
}
