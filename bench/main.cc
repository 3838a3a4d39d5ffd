// Runs every contender on every puzzle of a suite, under Google Benchmark, whose flags it also
// takes:
//
//   decant_bench [--suite=FILE] [--time-limit=SECONDS] [--threads=1,2] [--ablation=1]
//   [--handicap=NAME]
//
// --handicap makes one contender do its work four times, to try the regression gate with.
// It exits 1 if answers disagree or nothing was measured, and 2 on bad input.
#include <cstdio>
#include <deque>
#include <set>

#include "base/failure.h"
#include "base/names.h"
#include "baselines.h"
#include "benchmark/benchmark.h"
#include "cli/command.h"
#include "cli/suite.h"
#include "fmt/format.h"
#include "io/puzzle_json.h"

namespace decant::bench {
namespace {

struct Entry {
  std::string id;
  Request request;
  Job job = Job::kSolve;
  std::vector<Trial> trials;  // One of each contender so far, for the cross-check.
};

struct Run {
  Entry& entry;
  Contender contender;
  TrialOptions options;
  int repeats;
  std::optional<Trial> first;
};

struct Totals {
  int measured = 0;
  bool has_wrong_answer = false;
};

std::deque<Entry> ReadSuite(const std::string& path) {
  std::deque<Entry> entries;
  std::set<std::string> ids;
  for (const cli::SuiteEntry& entry : cli::ReadSuite(path)) {
    if (entry.request.limit)
      throw BadInput("limit: a benchmark lists every solution; bound it with max_moves");
    if (!ids.insert(entry.Name()).second)
      throw BadInput(fmt::format("the id {} is used twice", Quote(entry.Name())));
    entries.push_back({entry.Name(), entry.request, ParseName<Job>(entry.request.ask, "ask"), {}});
  }
  return entries;
}

// Saved baselines hold this text, so it must not change. Any plan is right for `dfs`.
std::string AnswerOf(const Trial& trial, Job job) {
  if (trial.status == Status::kUnsolvable) return "unsolvable";
  if (job != Job::kSolve) return trial.count + (trial.digest.empty() ? "" : " " + trial.digest);
  return trial.optimal ? fmt::format("cost {}", trial.cost) : "solved";
}

void Measure(benchmark::State& state, Run& run, Totals& totals) {
  Entry& entry = run.entry;
  const auto attempt = [&] {
    return run.contender.run(entry.request.puzzle, entry.job, run.options);
  };
  if (!run.first) {
    // Even a filter that picks one contender has another to hold it to.
    if (entry.trials.empty())
      entry.trials.push_back(
          RunTrial(entry.request.puzzle, entry.job, Strategies()[0], run.options));
    entry.trials.push_back(*(run.first = attempt()));
  }
  if (!Agree(entry.trials)) {
    totals.has_wrong_answer = true;
    return state.SkipWithError("wrong: the answers disagree");
  }
  if (!run.first->IsFinished()) {
    return state.SkipWithError(
        (run.first->status == Status::kLimit ? "limit: " + run.first->reason : "unsupported")
            .c_str());
  }
  // It has finished within the limit once. A slow repetition should count, not be cut short.
  run.options.time_limit = 0;
  Trial trial = *run.first;
  for ([[maybe_unused]] auto iteration : state) {
    for (int repeat = 0; repeat < run.repeats; ++repeat) trial = attempt();
  }
  const std::string answer = AnswerOf(trial, entry.job);
  totals.has_wrong_answer |= trial.IsFinished() && answer != AnswerOf(*run.first, entry.job);
  ++totals.measured;
  state.SetLabel(answer);
  state.counters["expanded"] = static_cast<double>(trial.stats.expanded);
  state.counters["generated"] = static_cast<double>(trial.stats.generated);
  state.counters["peak_bytes"] = static_cast<double>(trial.stats.peak_bytes);
  if (entry.job == Job::kSolve) return;
  state.counters[entry.job == Job::kExplore ? "states" : "solutions"] = {
      std::min(std::strtod(trial.count.c_str(), nullptr), 1e290),
      benchmark::Counter::kIsIterationInvariantRate};
}

cli::Arguments ReadArguments(std::span<char*> words) {
  cli::Arguments arguments;
  for (const std::string_view word : words) {
    const std::string flag(word.substr(0, word.find('=')));
    if (flag == word ||
        !std::set<std::string>{"--suite", "--time-limit", "--threads", "--ablation", "--handicap"}
             .contains(flag)) {
      throw BadInput(Quote(word) + " is not a flag of the form --suite=FILE; see bench/main.cc");
    }
    arguments.flags[flag] = {std::string(word.substr(flag.size() + 1))};
  }
  return arguments;
}

int RunSuite(const cli::Arguments& arguments, bool only_lists) {
  std::deque<Entry> entries =
      ReadSuite(arguments.Text("--suite").value_or(DECANT_SUITES "/classic.jsonl"));
  std::deque<Run> runs;
  Totals totals;
  TrialOptions options;
  options.time_limit = arguments.Seconds("--time-limit").value_or(1);
  options.shortcuts = false;
  for (Entry& entry : entries) {
    options.optimal = entry.request.optimal;
    options.by_length = entry.request.by_length;
    if (arguments.Has("--ablation") && entry.job != Job::kExplore) continue;
    for (const Contender& contender :
         arguments.Has("--ablation") ? Ablation() : HeadToHead(entry.job)) {
      for (const int64_t threads :
           ParseAmounts(arguments.Text("--threads").value_or("0"), "--threads")) {
        options.threads = static_cast<int>(std::min<int64_t>(threads, 1024));
        Run& run = runs.emplace_back(Run{
            entry, contender, options, arguments.Text("--handicap") == contender.name ? 4 : 1, {}});
        const std::string name =
            fmt::format("{}/{}/{}{}", NameOf(entry.job), entry.id, contender.name,
                        threads == 0 ? "" : fmt::format("@{}", threads));
        benchmark::RegisterBenchmark(
            name.c_str(), [&run, &totals](benchmark::State& state) { Measure(state, run, totals); })
            ->UseRealTime()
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
