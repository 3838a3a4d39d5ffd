#include <atomic>

#include "api/engine.h"
#include "gmock/gmock.h"
#include "paths/count/counters.h"
#include "paths/list/listers.h"
#include "support/cross_check.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

// One that the strategy takes, that fits in memory for a while, and that is far too long for it.
// Two engines take linear time, so their graphs have about `states` states.
Puzzle HardFor(Job job, std::string_view strategy, int64_t states = 4'000'000) {
  if (strategy == "bitmap") return Tap({401, 307, 211, 101}, "400,300,1,0");

  if (strategy == "bitmask" || strategy == "subsets") return Pouring({6, 4, 3, 1}, "3,3,0,0");
  if (strategy == "corridors") return Pouring({states / 10, states / 20 + 1, states / 20 - 1});
  if (strategy == "layers")
    return {.capacities = {1'000'000'000, 1},
            .moves = {true, true, false},
            .goal = "total:" + std::to_string(states),
            .deny = {"fill:A", "pour:A:B"}};
  if (job == Job::kAll || job == Job::kCount) return Tartaglia();
  return Tap({10'007, 7001, 5003, 3001, 2003, 1009, 503}, "5000,3500,2500,1500,1000,500,0");
}

void ExpectEveryStrategyStops(const std::vector<Job>& jobs, const TrialOptions& options,
                              const std::string& reason) {
  for (const Job job : jobs) {
    for (const Strategy& strategy : Strategies()) {
      // No summary keeps `arithmetic` busy; test_faults.py stops it as it writes a plan.
      if (!strategy.Does(job) || strategy.name == "arithmetic") continue;
      const Trial trial = RunTrial(HardFor(job, strategy.name), job, strategy, options);
      EXPECT_EQ(trial.status, Status::kLimit) << strategy.name;
      EXPECT_EQ(trial.reason, reason) << strategy.name;
      EXPECT_LE(trial.stats.peak_bytes, options.memory_limit + (1 << 20)) << strategy.name;
    }
  }
}

TEST(Limits, TimeStopsEveryStrategy) {
  auto options = Using<TrialOptions>("auto", 2);
  options.time_limit = 0.02;
  options.memory_limit = 1 << 30;
  ExpectEveryStrategyStops({kJobs.begin(), kJobs.end()}, options, "time");
}

// A flag that was set beforehand would stop a list or a count while its graph is still being built.
// So the graph is built first, and each engine is then run on it with the flag set.
TEST(Limits, AnInterruptStopsEveryListingAndCountingEngine) {
  for (const Strategy& strategy : Strategies()) {
    if (strategy.list.run == nullptr && strategy.count.run == nullptr) continue;
    std::atomic<bool> interrupt = false;
    auto options = Using<Options>("auto", 7);
    options.interrupt = &interrupt;
    options.memory_limit = 1 << 30;
    Outcome outcome;
    Guard(options, outcome, [&](Budget& budget) {
      const Model model = MakeModel(HardFor(Job::kAll, strategy.name, /*states=*/100'000));
      const Graph graph = BuildWholeGraph(Jobs(model, budget).ForGraph());
      const Prefixes roots = Prefixes::Whole(budget);
      ListResult listed;
      Output output({}, /*one_by_one=*/false, std::nullopt, listed);
      interrupt = true;
      if (strategy.list.run != nullptr) {
        strategy.list.run({graph, roots, Order::kAny, output, budget});
      } else {
        strategy.count.run({graph, roots, /*by_length=*/false, budget});
      }
    });
    EXPECT_TRUE(interrupt) << strategy.name;
    EXPECT_EQ(outcome.reason, "interrupted") << strategy.name;
  }
}

TEST(Limits, AnInterruptStopsEverySearch) {
  const std::atomic<bool> interrupt = true;
  auto options = Using<TrialOptions>("auto", 7);
  options.interrupt = &interrupt;
  options.memory_limit = 1 << 30;
  ExpectEveryStrategyStops({Job::kSolve, Job::kExplore}, options, "interrupted");
}

TEST(Limits, AnyMemoryLimitGivesTheAnswerOrALimit) {
  for (const Job job : kJobs) {
    const Puzzle puzzle = Bounded(Pouring({4, 3, 2, 1}, "2,2,0,0"), 7);
    for (uint64_t bytes = 100; bytes < 4'000'000; bytes *= 3) {
      auto options = Using<TrialOptions>("auto", 2);
      std::vector<Trial> trials = {RunTrial(puzzle, job, Strategies()[0], options)};
      options.memory_limit = bytes;
      for (const Trial& trial : RunTrials(puzzle, job, Strategies(), options))
        trials.push_back(trial);
      EXPECT_TRUE(Agree(trials)) << bytes;
      if (bytes == 100) {
        EXPECT_EQ(trials[1].reason, "memory");
      }
    }
  }
}

TEST(Limits, ListingStreamsInLittleMemoryExceptFromAQueueOfPaths) {
  for (const char* strategy : {"bfs", "dfs", "pruned", "join", "bitmask", "bfs-paths"}) {
    auto options = Using<ListOptions>(strategy, 2);
    options.memory_limit = 3 << 20;
    const ListResult result = ListLines(Bounded(Pouring({4, 2, 2, 1}, "2,2,0,0"), 11), options,
                                        LineFormat::kText, [](std::string_view) { return true; });
    EXPECT_EQ(result.complete, options.strategy != "bfs-paths") << strategy;
  }
}

TEST(Limits, ASearchThatGivesUpSaysWhatItHasProved) {
  const Puzzle puzzle = Tap({101, 83, 67, 53, 37, 23}, "50,41,33,26,18,0");  // The optimum is 19.
  for (const char* strategy : {"bfs", "iddfs", "dijkstra", "astar", "bi-astar", "idastar"}) {
    auto options = Using<SolveOptions>(strategy);
    options.memory_limit = 4 << 20;
    const SolveResult result = Solve(puzzle, options);
    EXPECT_EQ(result.reason, "memory") << strategy;
    EXPECT_THAT(result.stats.lower_bound, ::testing::AllOf(::testing::Ge(5), ::testing::Le(19)))
        << strategy;
    EXPECT_THAT(result.message, ::testing::HasSubstr("no solution costs less than"));
  }
}

TEST(Limits, AHopelessCountSuggestsAnEstimate) {
  CountOptions options;
  options.memory_limit = 4 << 20;
  const CountResult result = Count(Pouring({13, 12, 10, 7}, "3,10,0,0"), options);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_NE(result.estimate, "");
  EXPECT_THAT(result.message, ::testing::HasSubstr("--estimate"));
  EXPECT_EQ(result.count, "");
}

}  // namespace
}  // namespace decant::testing
