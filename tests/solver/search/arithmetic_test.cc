#include <tuple>

#include "decant/decant.h"
#include "gtest/gtest.h"
#include "search/arithmetic/polygon.h"
#include "search/searches.h"
#include "support/cross_check.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"
#include "verify/plan_check.h"

namespace decant::testing {
namespace {

// The search skips only runs of thousands of moves, so here every run is both skipped and walked.
TEST(Polygon, SkippingARunIsTheSameAsWalkingIt) {
  int long_runs = 0;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    const Puzzle puzzle = RandomPlanarPuzzle(seed);
    const Model model = MakeModel(puzzle);
    const Polygon polygon(model);
    Budget budget{Options()};
    Meter meter(budget);
    for (const Flow flow : {Flow{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}) {
      Polygon::Heading heading{polygon.start(), flow};
      if (polygon.MoveOf(heading).amount == 0) continue;
      polygon.Cross(heading);
      for (Polygon::Edges known = polygon.EdgesOf(heading.at); polygon.IsUneventful(heading, known);
           known |= polygon.EdgesOf(heading.at)) {
        const Polygon::Heading origin = heading;
        Polygon::Heading walked = origin;
        Effort effort = polygon.Cross(walked);
        while (polygon.IsUneventful(walked, known) && walked != origin)
          effort = effort + polygon.Cross(walked);
        const Effort skipped = polygon.Skip(heading, known, meter);
        ASSERT_EQ(polygon.IsUneventful(heading, known), walked == origin) << Describe(puzzle);
        if (walked == origin) break;
        ASSERT_EQ(std::tie(heading, skipped), std::tie(walked, effort)) << Describe(puzzle);
        long_runs += effort.moves > 20 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(long_runs, 200);
}

TEST(Arithmetic, MatchesDijkstra) {
  int long_plans = 0;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    Puzzle puzzle = RandomPlanarPuzzle(seed);
    if (Random random(~seed); seed % 3 == 0) AddPriceList(puzzle, random);
    const Model model = MakeModel(puzzle);
    Budget budget{Options()};
    const Finding best = SolveByDijkstra(Jobs(model, budget).ForPlan());
    const Finding found = SolveByArithmetic(Jobs(model, budget).ForPlan());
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
