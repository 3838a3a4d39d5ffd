#include "gmock/gmock.h"
#include "search/strategies.h"
#include "state/heuristic.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"
#include "verify/plan_check.h"

namespace decant::testing {
namespace {

TEST(Solve, StrategiesAgreeOnLargerSpaces) {
  for (uint64_t seed = 1000; seed < 1150; ++seed) {
    const Puzzle puzzle = RandomWidePuzzle(seed);
    const SolveResult best = Solve(puzzle, Using<SolveOptions>("bfs"));
    for (const char* strategy : {"auto", "bidirectional", "astar"}) {
      const SolveResult found = Solve(puzzle, Using<SolveOptions>(strategy));
      if (found.reason == "unsupported") continue;
      ASSERT_EQ(std::pair(found.status, found.length), std::pair(best.status, best.length))
          << strategy << Describe(puzzle);
    }
  }
}

TEST(Bidirectional, ScoutingEveryLayerStillFindsAShortestPlan) {
  for (uint64_t seed = 0; seed < 600; ++seed) {
    Puzzle puzzle = seed < 100 ? RandomWidePuzzle(seed) : RandomPuzzle(seed);
    puzzle.cost = Cost::kMoves;
    puzzle.prices.reset();
    const Model model = MakeModel(puzzle);
    if (CountGoalCandidates(model) > 1e4) continue;
    SCOPED_TRACE(Describe(puzzle));
    Budget budget{Options()};
    const Finding best = SolveByBfs({model, budget});
    const Finding found = TrySolveBidirectionally({model, budget}, kEndlessPatience, 0).value();
    ASSERT_EQ(found.solved, best.solved);
    if (!found.solved) continue;
    ASSERT_EQ(CheckOwnPlan(model, found.moves, budget), std::ssize(best.moves));
  }
}

TEST(Bidirectional, ScoutsLargeLayersAlikeOnAnyNumberOfThreads) {
  const Model model = MakeModel(Tap({97, 71, 53, 37, 23}, "48,35,26,18,0"));
  const auto scout = [&](int threads) {
    Budget budget(Using<Options>("bidirectional", threads));
    return TrySolveBidirectionally({model, budget}, kEndlessPatience, 0).value().moves;
  };
  const std::vector<Move> plan = scout(1);
  EXPECT_EQ(plan.size(), 14);
  EXPECT_EQ(scout(2), plan);
  EXPECT_EQ(scout(7), plan);
}

TEST(Solve, FindsADeepPlan) { EXPECT_EQ(Solve(Tap({50'000, 3, 3}, "450,1,0")).length, 33'635); }

TEST(Heuristic, NeverExceedsTheExactDistance) {
  int informative = 0;
  for (uint64_t seed = 0; seed < 600; ++seed) {
    Puzzle puzzle = RandomPuzzle(seed);
    puzzle.max_moves.reset(); puzzle.prices.reset();
    const auto layers = oracle::Oracle(puzzle).Layers(40);
    for (const Cost cost : {Cost::kMoves, Cost::kPoured, Cost::kDrawn, Cost::kMoved}) {
      puzzle.cost = cost;
      for (const auto& layer : layers.value_or(std::vector<std::vector<State>>())) {
        const auto exact = oracle::Oracle(puzzle).BestFrom(layer.back());
        if (!exact) continue;
        Levels held{};
        std::ranges::copy(layer.back(), held.begin());
        const Effort bound = LeastEffortToGoal(MakeModel(puzzle), held);
        ASSERT_LE(bound.cost, exact->first) << Describe(puzzle);
        ASSERT_LE(bound.moves, exact->second) << Describe(puzzle);
        informative += bound.cost > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(informative, 1000);
}

TEST(Costs, ABoundOnMovesCanForceADearerPlan) {
  Puzzle puzzle = Tap({3, 5}, "any:4");
  puzzle.cost = Cost::kDrawn;
  for (const char* strategy : {"dijkstra", "astar", "idastar"}) {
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

TEST(Arithmetic, MatchesBfsOnEverySmallPairOfJugs) {
  for (int64_t first = 1; first <= 12; ++first) {
    for (int64_t second = 1; second <= 12; ++second) {
      for (int64_t amount = 0; amount <= first + second; ++amount) {
        const std::string number = std::to_string(amount);
        for (const Puzzle& puzzle :
             {Tap({first, second}, number), Tap({first, second}, "total:" + number),
              Tap({first, second}, number + ",0"),
              Tap({first, second}, std::to_string(first) + "," + number),
              Pouring({first, first + second, second}, "_," + number + ",_"),
              Pouring({first + second + amount, first, second})}) {
          const SolveResult expected = Solve(puzzle, Using<SolveOptions>("bfs"));
          const SolveResult found = Solve(puzzle, Using<SolveOptions>("arithmetic"));
          ASSERT_EQ(std::pair(found.status, found.length),
                    std::pair(expected.status, expected.length))
              << Describe(puzzle);
        }
      }
    }
  }
}

TEST(Arithmetic, AnswersHugeJugsWithoutASearch) {
  SolveOptions options;
  options.summary = true;
  const SolveResult result = Solve(Pouring({1'000'000'000, 500'000'001, 499'999'999}), options);
  EXPECT_EQ(result.length, 999'999'999);
  EXPECT_EQ(result.stats.expanded, 0);
}

TEST(Proofs, NoSolutionSaysWhy) {
  Puzzle forbidden = Classic();
  forbidden.goal = "4,4,0";
  forbidden.forbid = {"4,_,0"};
  for (const auto& [puzzle, reason] :
       {std::pair{Tap(std::vector<int64_t>(8, 100), "any:50"), "gcd"},
        {Pouring({7, 4, 3}), "gcd"},
        {Pouring({8, 5, 3}, "9,0,0"), "capacity"},
        {Pouring({8, 5, 3}, "8,1,_"), "too-little-water"},
        {Pouring({8, 5, 3}, "1,1,_"), "too-much-water"},
        {Pouring({8, 5, 3}, "4,2,2"), "no-jug-empty-or-full"},
        {forbidden, "forbidden"},
        {Bounded(Classic(), 6), "max-moves"},
        {Pouring({10, 9, 9}), "exhausted"}}) {
    const SolveResult result = Solve(puzzle);
    EXPECT_EQ(result.status, Status::kUnsolvable);
    EXPECT_EQ(result.reason, reason) << Describe(puzzle);
  }
}

}  // namespace
}  // namespace decant::testing
