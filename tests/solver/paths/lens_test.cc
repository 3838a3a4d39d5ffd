#include <string>
#include <tuple>

#include "decant/decant.h"
#include "gtest/gtest.h"
#include "support/cross_check.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

ListResult ListBy(const Puzzle& puzzle, ListOptions options, bool uses_the_lens) {
  options.strategy = uses_the_lens ? "lens" : "pruned";
  options.shortcuts = uses_the_lens;
  return List(puzzle, options);
}

TEST(Lens, GivesWhatTheWholeGraphGives) {
  int solvable = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Puzzle puzzle = RandomWidePuzzle(seed);
    const SolveResult best = Solve(puzzle);
    if (best.status != Status::kSolved || best.length > 14) continue;
    ++solvable;
    auto first = Using<ListOptions>("", 1 + static_cast<int>(seed % 2));
    first.heuristic = static_cast<Heuristic>(seed % 4);
    ListOptions optimal = first;
    ListOptions shard = first;
    first.limit = 50;
    optimal.optimal = true;
    shard.shard = {2, 3};
    Puzzle by_water = puzzle;
    by_water.cost = Cost::kMoved;
    for (const auto& [asked, options] : {std::pair{puzzle, first},
                                         {puzzle, optimal},
                                         {Bounded(by_water, best.length + 2), optimal},
                                         {Bounded(puzzle, best.length + 1), shard}}) {
      const ListResult found = ListBy(asked, options, /*uses_the_lens=*/true);
      const ListResult expected = ListBy(asked, options, /*uses_the_lens=*/false);
      ASSERT_EQ(std::tie(found.status, found.count, found.digest, found.complete),
                std::tie(expected.status, expected.count, expected.digest, expected.complete))
          << Describe(asked);
    }
  }
  EXPECT_GT(solvable, 50);
}

// Each search stops at the states of the first solutions, which must be those of the whole graph.
TEST(Lens, TheFirstSolutionsNeedOnlyTheirOwnStates) {
  int cut_short = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const Puzzle puzzle = seed % 2 == 0 ? RandomPuzzle(seed) : RandomEqualPuzzle(seed);
    auto options = Using<ListOptions>("pruned");
    options.shortcuts = false;
    options.memory_limit = 1 << 20;
    options.optimal = seed % 5 == 0;
    options.limit = 1 + seed % 23;
    options.skip = std::to_string(seed % 7);
    const ListResult expected = List(puzzle, options);
    if (expected.status != Status::kSolved) continue;
    options = Extend<ListOptions>(Using<Options>("lens"), [&](ListOptions& own) {
      std::tie(own.optimal, own.limit, own.skip) =
          std::tie(options.optimal, options.limit, options.skip);
      own.memory_limit = 64 << 20;
      own.heuristic = static_cast<Heuristic>(seed / 2 % 4);
    });
    const ListResult found = List(puzzle, options);
    if (found.reason == "unsupported" || found.reason == "memory") continue;  // Tables of sums.
    cut_short += expected.complete ? 0 : 1;
    ASSERT_EQ(std::tie(found.status, found.count, found.digest, found.complete),
              std::tie(expected.status, expected.count, expected.digest, expected.complete))
        << Describe(puzzle);
  }
  EXPECT_GT(cut_short, 50);
}

// Millions of states lie on the shortest solutions of these.
TEST(Lens, TheFirstSolutionsComeInLittleMemoryWhereMovesCommute) {
  for (const Puzzle& puzzle :
       {Tap({8893, 8875, 5541, 5225, 5146}, "any:1824"),
        Tap({47, 41, 30, 28, 26, 25, 25, 19, 15, 15, 13, 12}, "8,6,23,28,26,18,23,15,13,13,9,3")}) {
    ListOptions options;
    options.memory_limit = 64 << 20;
    int solutions = 0;
    const ListResult result = List(puzzle, options, [&](auto) { return ++solutions < 50; });
    EXPECT_EQ(std::pair(result.status, result.count), std::pair(Status::kSolved, uint64_t{50}));
  }
}

// It has 1, 38, 1,465 and 62,010 solutions of two to five moves.
TEST(Lens, ARoundTakesOneLengthWhileTheGraphsGrow) {
  auto options = Using<ListOptions>("auto");
  options.limit = 100;
  const ListResult result =
      List(Tap({188, 163, 146, 144, 136, 127, 117, 102, 90, 69, 62, 53}, "any:16"), options);
  EXPECT_EQ(result.count, 100);
  EXPECT_LT(result.stats.expanded, 20'000);
}

// The whole graph of this puzzle takes gigabytes.
TEST(Lens, ServesEveryStrategyInLittleMemory) {
  const Puzzle puzzle = Tap({97, 71, 53, 37, 23}, "48,35,26,18,0");
  for (const char* strategy : {"auto", "bfs", "dfs", "iddfs", "bfs-paths", "join"}) {
    auto options = Using<ListOptions>(strategy, 2);
    options.memory_limit = 32 << 20;
    options.optimal = true;
    EXPECT_EQ(List(puzzle, options).count, 7) << strategy;
    options.optimal = false;
    options.limit = 10;
    const ListResult first = List(puzzle, options);
    EXPECT_EQ(std::pair(first.status, first.count), std::pair(Status::kSolved, uint64_t{10}))
        << strategy;
  }
}

}  // namespace

}  // namespace decant::testing
