#include <string>

#include "base/failure.h"
#include "decant/decant.h"
#include "formats/puzzle_json.h"
#include "gmock/gmock.h"
#include "model/model.h"
#include "rules/traits.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

Puzzle Priced(Puzzle puzzle, const std::string& cost) {
  SetCost(cost, puzzle);
  return puzzle;
}

std::string CanonicalCost(const std::string& cost) {
  const Model model = MakeModel(Priced(Tap({3, 5, 7}, "4"), cost));
  return model.pricing.ListFor(model.moves).Name();
}

TEST(Prices, AMoveTakesTheEntryThatNamesTheMostOfItsJugs) {
  const Pricing pricing =
      MakeModel(Priced(Tap({3, 5, 7}, "4"), "pour:A:B=2, Pour:a:*=3/L,pour=4/unit+5,fill:C=0"))
          .pricing;
  EXPECT_EQ(pricing.RateOf({0, 1}), (Rate{2, 0}));
  EXPECT_EQ(pricing.RateOf({0, 2}), (Rate{0, 3}));
  EXPECT_EQ(pricing.RateOf({1, 0}), (Rate{5, 4}));
  EXPECT_EQ(pricing.RateOf({kOutside, 2}), (Rate{0, 0}));
  EXPECT_EQ(pricing.RateOf({kOutside, 0}), (Rate{1, 0}));
}

TEST(Prices, RefusalsNameTheEntryAndTheCause) {
  for (const auto& [cost, says] : {std::pair{"fill=2,fill=3", "fill:A has two prices"},
                                   {"pour:A:_=2,pour:_:B=3", R"("pour:A:_=2" and "pour:_:B=3")"},
                                   {"fill:D=2", "\"fill:D\" is not a jug from A to C"},
                                   {"pour:A=2", "\"pour:A\" is not pour:FROM:TO"},
                                   {"drink:A=2", "drink"},
                                   {"fill=1+2", "\"fill=1+2\" is not a price"},
                                   {"fill=1/2", "\"fill=1/2\" is not a price"},
                                   {"fill=1+", "\"fill=1+\" is not a price"},
                                   {"fill=1,", "\"\" is not a price"},
                                   {"fill=-1/unit", "negative"},
                                   {"fill=1000001/unit", "out of range"}}) {
    const std::string typed = cost;
    EXPECT_THAT([&] { CanonicalCost(typed); },
                ::testing::ThrowsMessage<Failure>(::testing::HasSubstr(says)));
  }
}

TEST(Prices, ATieMattersOnlyForAMoveThatWouldTakeIt) {
  EXPECT_NO_THROW(CanonicalCost("pour:A:_=2,pour:_:B=3,pour:A:B=4"));
  EXPECT_NO_THROW(CanonicalCost("pour:A:_=2,pour:_:A=3"));
  Puzzle puzzle = Priced(Tap({3, 5}, "4"), "pour:A:_=2,pour:_:B=3,fill=7,fill:A=1,fill:B=2");
  puzzle.deny = {"pour:A:B"};
  EXPECT_THAT(IdlePricesOf(puzzle), ::testing::ElementsAre("pour:A:_=2", "pour:_:B=3", "fill=7"));
}

TEST(Prices, EverySpellingOfATableHasOneName) {
  EXPECT_EQ(CanonicalCost("pour=1/unit,fill=0,empty=0"), "poured");
  EXPECT_EQ(CanonicalCost("fill=9,fill:A=1,fill:B=1,fill:C=1"), "moves");
  EXPECT_EQ(CanonicalCost("fill:_=3"), CanonicalCost("fill=3"));
  for (const char* cost : {"fill:B=2/l,fill:C=2/l", "fill=2/unit,fill:A=1"})
    EXPECT_EQ(CanonicalCost(cost), "pour=1,fill=2/unit,empty=1,fill:A=1");
}

TEST(Prices, TellEqualJugsApart) {
  const auto alike = [](const std::string& cost) {
    return InterchangeableJugs(MakeModel(Priced(Tap({5, 5, 5, 3}, "1"), cost)), /*in_goal=*/true);
  };
  using Sets = std::vector<std::vector<int>>;
  EXPECT_EQ(alike("pour:_:D=2/unit"), (Sets{{0, 1, 2}}));
  EXPECT_EQ(alike("fill:B=2"), (Sets{{0, 2}}));
  EXPECT_EQ(alike("pour:A:B=2,pour:B:A=2"), (Sets{{0, 1}}));
  EXPECT_EQ(alike("pour:A:B=2"), Sets());
}

// Emptying A at once costs 700. It is cheaper to pass most of its water through B first.
TEST(Prices, MayMakeALaterSlideTheCheapest) {
  Puzzle puzzle = Priced(Tap({10, 3}, "0,0"), "empty:A=100/unit,pour:A:B=30");
  puzzle.start = {7, 0};
  EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("arithmetic")).cost, 93);
  puzzle.deny = {"fill:_"};
  puzzle.max_moves = 5;
  EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("arithmetic")).cost, 162);
}

TEST(Prices, AShortPlanDoesNotWaitForArithmeticToWalkALongRun) {
  const SolveResult result = Solve(Priced(Tap({1'000'000'000, 3}, "6"), "empty:A=9/unit"));
  EXPECT_EQ(result.cost, 4);
  EXPECT_EQ(result.stats.strategy, "astar");
}

TEST(Prices, ACostThatDoesNotFitIsALimitAndNeverAWrongAnswer) {
  const std::string dearest = "pour=1000000/unit,fill=1000000/unit,empty=1000000/unit";
  // The first plan has 2 moves, although its jugs also have runs that cost 10^24.
  const Puzzle near = Priced(Tap({1'000'000'000, 999'999'999}, "1"), dearest);
  const Puzzle far = Priced(Tap({1'000'000'000, 999'999'999}, "10000"), dearest);
  for (const char* strategy : {"auto", "arithmetic", "dijkstra", "astar:receivers"}) {
    auto options = Using<SolveOptions>(strategy);
    options.summary = true;
    EXPECT_EQ(Solve(near, options).cost, 1'999'999'999'000'000) << strategy;
    EXPECT_EQ(Solve(far, options).reason, "size") << strategy;
  }
}

}  // namespace
}  // namespace decant::testing
