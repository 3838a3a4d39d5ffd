#include <tuple>

#include "decant/decant.h"
#include "gtest/gtest.h"
#include "search/searches.h"
#include "support/cross_check.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"
#include "verify/plan_check.h"

namespace decant::testing {
namespace {

TEST(Arithmetic, SkippingAtEveryChanceMatchesDijkstra) {
  int long_plans = 0;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    const Puzzle puzzle = RandomPlanarPuzzle(seed);
    const Model model = MakeModel(puzzle);
    Budget budget{Options()};
    const Finding best = SolveByDijkstra({model, budget});
    const Finding found = SolveByArithmetic({model, budget}, /*most_walked=*/0);
    ASSERT_EQ(found.solved, best.solved) << Describe(puzzle);
    if (!found.solved) continue;
    ASSERT_EQ(found.moves.size(), best.moves.size()) << Describe(puzzle);
    ASSERT_EQ(CheckOwnPlan(model, found.moves, budget), CheckOwnPlan(model, best.moves, budget))
        << Describe(puzzle);
    long_plans += best.moves.size() > 20 ? 1 : 0;
  }
  EXPECT_GT(long_plans, 200);
}

// A summary of a long plan is not replayed, so here it is held to the plan.
TEST(Arithmetic, ASummaryHasTheCostOfThePlan) {
  SolveOptions summary;
  summary.summary = true;
  for (Puzzle puzzle :
       {Tap({474'527, 394'409}, "280476"), Pouring({782'761, 311'023, 242'027}, "any:111799")}) {
    for (const Cost cost : {Cost::kPoured, Cost::kDrawn, Cost::kMoved}) {
      puzzle.cost = cost;
      const SolveResult plan = Solve(puzzle);
      ASSERT_GT(plan.length, 100'000);
      const SolveResult brief = Solve(puzzle, summary);
      EXPECT_EQ(std::tie(brief.cost, brief.length), std::tie(plan.cost, plan.length));
    }
  }
}

TEST(Arithmetic, AnswersHugeJugsAfterOnlyABriefSearch) {
  SolveOptions options;
  options.summary = true;
  const SolveResult result = Solve(Pouring({1'000'000'000, 500'000'001, 499'999'999}), options);
  EXPECT_EQ(result.length, 999'999'999);
  EXPECT_EQ(result.stats.strategy, "arithmetic");
  EXPECT_LT(result.stats.expanded, 1000);
}

}  // namespace

}  // namespace decant::testing
