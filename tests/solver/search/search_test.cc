#include "base/random.h"
#include "gmock/gmock.h"
#include "search/searches.h"
#include "state/symmetry.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

TEST(Solve, StrategiesAgreeOnLargerSpaces) {
  for (uint64_t seed = 1000; seed < 1150; ++seed) {
    const Puzzle puzzle = RandomWidePuzzle(seed);
    const SolveResult best = Solve(puzzle, Using<SolveOptions>("bfs"));
    for (const char* strategy : {"auto", "bidirectional", "astar", "bi-astar", "arithmetic"}) {
      const SolveResult found = Solve(puzzle, Using<SolveOptions>(strategy));
      if (found.reason == "unsupported") continue;
      ASSERT_EQ(std::pair(found.status, found.length), std::pair(best.status, best.length))
          << strategy << Describe(puzzle);
    }
  }
}

// Its last layers are large enough to be probed on several threads before they are stored.
TEST(Bidirectional, ProbesLargeLayersAlikeOnAnyNumberOfThreads) {
  const Puzzle puzzle = Tap({101, 83, 67, 53, 37, 23}, "50,41,33,26,18,0");
  const std::vector<Move> plan = Solve(puzzle, Using<SolveOptions>("bidirectional", 1)).moves;
  EXPECT_EQ(plan.size(), 19);
  EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("bidirectional", 7)).moves, plan);
}

TEST(Solve, FindsADeepPlan) { EXPECT_EQ(Solve(Tap({50'000, 3, 3}, "450,1,0")).length, 33'635); }

// One search, merging equal jugs as it does when `auto` runs it.
Trial SolveMerging(const Puzzle& puzzle, std::string_view name) {
  Strategy strategy = StrategyNamed(name);
  strategy.merges_equal_jugs = true;
  return RunTrial(puzzle, Job::kSolve, strategy, {});
}

// Jugs of two sizes, with the rules of a random puzzle.
Puzzle WithEqualJugs(uint64_t seed) {
  Random random(seed);
  Puzzle puzzle{.moves = {true, random.OneIn(2), random.OneIn(2)}};
  const std::array sizes = {random.Between(1, 3), random.Between(2, 5)};
  for (int64_t jugs = random.Between(3, 5); jugs > 0; --jugs)
    puzzle.capacities.push_back(sizes.at(random.Next() % 2));
  puzzle.capacities.push_back(random.Between(3, 9));
  AddRules(puzzle, 1, random);
  return puzzle;
}

TEST(EqualJugs, SortingThemChangesNoAnswer) {
  int sorted = 0;
  for (uint64_t seed = 0; seed < 500; ++seed) {
    const Puzzle puzzle = WithEqualJugs(seed);
    sorted += EqualJugs(MakeModel(puzzle), /*knows_goal_states=*/true).empty() ? 0 : 1;
    auto plain = Using<SolveOptions>("dijkstra");
    plain.shortcuts = false;
    const SolveResult best = Solve(puzzle, plain);
    for (const char* strategy : {"bidirectional", "astar", "bi-astar"}) {
      const Trial found = SolveMerging(puzzle, strategy);
      if (found.reason == "unsupported") continue;
      ASSERT_EQ(std::tie(found.status, found.cost, found.length),
                std::tie(best.status, best.cost, best.length))
          << strategy << Describe(puzzle);
    }
  }
  EXPECT_GT(sorted, 250);
}

TEST(EqualJugs, AGoalThatTellsThemApartMisleadsNoBound) {
  Puzzle puzzle = Bounded(Pouring({1, 1, 1, 2}), 1);
  puzzle.goal = "0,0,1,1";
  puzzle.cost = Cost::kMoved;
  EXPECT_EQ(SolveMerging(puzzle, "bi-astar").length, 1);
  for (const char* goal : {"0,2,5,1,0", "1,0,5,3,2", "0,_,4,_,1", "2,3,5,0,3"}) {
    puzzle = Tap({5, 5, 5, 3, 3}, goal);
    puzzle.cost = Cost::kMoved;
    const SolveResult best = Solve(puzzle, Using<SolveOptions>("dijkstra"));
    ASSERT_EQ(best.status, Status::kSolved) << goal;
    for (const Puzzle& asked : {puzzle, Bounded(puzzle, best.length)})
      EXPECT_EQ(SolveMerging(asked, "bi-astar").cost, best.cost) << goal;
  }
}

TEST(Costs, BothEndsMatchDijkstraOnLargerSpaces) {
  for (uint64_t seed = 0; seed < 120; ++seed) {
    Puzzle puzzle = RandomWidePuzzle(seed);
    puzzle.cost = static_cast<Cost>(seed % 4);
    if (seed % 4 == 0) puzzle.prices = Prices{2, 7, static_cast<int64_t>(seed % 3)};
    const SolveResult best = Solve(puzzle, Using<SolveOptions>("dijkstra"));
    const SolveResult found = Solve(puzzle, Using<SolveOptions>("bi-astar"));
    ASSERT_EQ(std::tie(found.status, found.cost, found.length),
              std::tie(best.status, best.cost, best.length))
        << Describe(puzzle);
  }
}

TEST(Costs, ABoundOnMovesCanForceADearerPlan) {
  Puzzle puzzle = Tap({3, 5}, "any:4");
  puzzle.cost = Cost::kDrawn;
  for (const char* strategy : {"dijkstra", "astar", "bi-astar", "idastar", "arithmetic"}) {
    EXPECT_EQ(Solve(puzzle, Using<SolveOptions>(strategy)).cost, 9);
    EXPECT_EQ(Solve(Bounded(puzzle, 7), Using<SolveOptions>(strategy)).cost, 10);
  }
  EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("bfs")).reason, "unsupported");
}

TEST(Costs, StrategiesMatchTheOracleUnderEveryBound) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const auto size = static_cast<int64_t>(seed);
    Puzzle puzzle =
        Tap({5 + size % 5, 3 + size % 4, 1 + size % 3}, std::to_string(2 + size % 3) + ",1,_");
    puzzle.cost = static_cast<Cost>(1 + seed % 3);
    for (int64_t bound = 3; bound < 9; ++bound) {
      ASSERT_THAT(CrossCheck(Bounded(puzzle, bound), {.most_paths = 0}).faults,
                  ::testing::IsEmpty());
    }
  }
}

TEST(Costs, EqualJugsPourTheLesserAmount) {
  Puzzle puzzle = Pouring({6, 6, 6, 1}, "0,0,6,0");
  puzzle.start = {2, 2, 2, 0};
  puzzle.cost = Cost::kMoved;
  EXPECT_EQ(SolveMerging(puzzle, "bi-astar").cost, 4);
}

TEST(EqualJugs, StrategiesMatchTheOracleUnderEveryRule) {
  for (uint64_t seed = 0; seed < 800; seed += 2) {
    ASSERT_THAT(CrossCheckRandomPuzzle(seed, /*most_paths=*/0, RandomEqualPuzzle).faults,
                ::testing::IsEmpty());
  }
}

TEST(Proofs, NoSolutionSaysWhy) {
  Puzzle forbidden = Classic();
  forbidden.goal = "4,4,0";
  forbidden.forbid = {"4,_,0"};
  Puzzle out_of_reach = Tap({1009, 701}, "total:500");
  out_of_reach.forbid = {"0,500", "500,0"};
  for (const auto& [puzzle, reason] :
       {std::pair{Tap(std::vector<int64_t>(8, 100), "any:50"), "gcd"},
        {Pouring({7, 4, 3}), "gcd"},
        {Pouring({8, 5, 3}, "9,0,0"), "capacity"},
        {Pouring({8, 5, 3}, "8,1,_"), "too-little-water"},
        {Pouring({8, 5, 3}, "1,1,_"), "too-much-water"},
        {Pouring({8, 5, 3}, "4,2,2"), "no-jug-empty-or-full"},
        {forbidden, "forbidden"},
        {Bounded(Classic(), 6), "max-moves"},
        {out_of_reach, "arithmetic"},
        {Tap({3, kInfinite}, "2,_"), "gcd"},
        {Tap({3, 6}, "any:4|total:10"), "gcd"},
        {Pouring({10, 9, 9, 9}), "exhausted"}}) {
    const SolveResult result = Solve(puzzle);
    EXPECT_EQ(result.status, Status::kUnsolvable);
    EXPECT_EQ(result.reason, reason) << Describe(puzzle);
  }
}

}  // namespace
}  // namespace decant::testing
