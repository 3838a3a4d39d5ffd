#include "model/vessels.h"

#include <tuple>

#include "base/random.h"
#include "gmock/gmock.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

TEST(Vessels, AreNeverFull) {
  EXPECT_EQ(Solve(Tap({600'000'000, kInfinite}, "_,1200000000")).length, 4);
  EXPECT_EQ(Solve(Tap({3, 6, kInfinite}, "1,_,_")).reason, "gcd");
  SolveOptions summary;
  summary.summary = true;
  EXPECT_EQ(Solve(Tap({3, kInfinite}, "_,30000000000"), summary).length, 20'000'000'000);
  Puzzle merging = Pouring({kInfinite, kInfinite, kInfinite}, "0,0,3000000000");
  merging.start = State(3, 1'000'000'000);
  EXPECT_EQ(List(merging).count, oracle::Oracle(merging).AllSolutions(10'000).value().size());
}

// With a tap and no bound on moves the space is infinite, but it holds the bounded puzzle's plans.
TEST(Vessels, ShortPlansAreFoundInAnInfiniteSpace) {
  int solvable = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Puzzle puzzle = RandomVesselPuzzle(seed);
    puzzle.cost = Cost::kMoves;
    puzzle.prices.reset();
    puzzle.max_moves = 8;
    const auto best = oracle::Oracle(puzzle).Best();
    puzzle.max_moves.reset();
    if (!best || !puzzle.moves.fill || MakeModel(puzzle).goal.As<NoGoal>()) continue;
    ++solvable;
    SCOPED_TRACE(Describe(puzzle));
    for (const char* strategy : {"auto", "bfs", "bidirectional", "astar", "bi-astar"}) {
      const SolveResult found = Solve(puzzle, Using<SolveOptions>(strategy));
      // It lists the goal states first, and they are endless if the goal leaves a vessel free.
      const bool may_give_up =
          found.stats.strategy == "bi-astar" && found.status != Status::kUnsolvable;
      if (may_give_up && found.status != Status::kSolved) continue;
      ASSERT_EQ(std::pair(found.status, found.cost), std::pair(Status::kSolved, best->first))
          << strategy << ": " << found.message;
    }
    ListOptions first;
    first.limit = 1;
    ASSERT_EQ(List(puzzle, first).count, 1);
    first.optimal = true;
    ASSERT_EQ(List(puzzle, first).count, 1);
  }
  EXPECT_GT(solvable, 60);
  EXPECT_EQ(Solve(Tap({3, 5, kInfinite}, "0,1,2")).length, 8);
}

// The vessel has room for about 1,000 fills. The goal is what A would keep if it then were full.
TEST(Vessels, GiveUpRatherThanOverflow) {
  Puzzle puzzle = Tap({999'999'999, kInfinite}, "2,_");
  puzzle.start = {0, 1};
  puzzle.deny = {"pour:B:A", "empty:B"};
  const int64_t room = MakeModel(puzzle).capacities[1];
  puzzle.goal = std::to_string(999'999'999 - (room - 1) % 999'999'999) + ",_";
  for (const StrategyInfo& strategy : ListStrategies()) {
    auto options = Using<SolveOptions>(strategy.name);
    options.memory_limit = 64 << 20;
    EXPECT_NE(Solve(puzzle, options).status, Status::kSolved) << strategy.name;
  }
  EXPECT_EQ(Explore(puzzle).status, Status::kLimit);
  EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("bfs")).status, Status::kLimit);
  EXPECT_EQ(Solve(Tap({3, kInfinite}, "_,3000000000000")).status, Status::kError);
}

// A search that stalls fills any amount of memory, so a small limit shows it without a clock.
template <class JobOptions>
JobOptions InLittleMemory() {
  return Extend<JobOptions>(WithMemory(64 << 20), [](JobOptions& /*options*/) {});
}

TEST(Vessels, DoNotStallASmallPuzzle) {
  auto optimal = InLittleMemory<CountOptions>();
  optimal.optimal = true;
  const CountResult counted = Count(Tap({6, 2, 2, 5, kInfinite}, "3,2,1,3,7"), optimal);
  EXPECT_EQ(counted.count, "85");
  EXPECT_LT(counted.stats.peak_bytes, 8 << 20);
  for (const char* strategy : {"auto", "bidirectional"}) {
    auto options = InLittleMemory<SolveOptions>();
    options.strategy = strategy;
    const SolveResult solved = Solve(Tap({58, 5, kInfinite}, "18,0,8"), options);
    EXPECT_TRUE(solved.optimal) << strategy;
    EXPECT_LT(solved.stats.peak_bytes, 16 << 20) << strategy;
  }
}

TEST(Vessels, KeepTheGoodMethodsWithNoBoundOnMoves) {
  const Puzzle puzzle = Tap({2, 3, 7, 23, 131, 790, kInfinite}, "_,_,_,_,_,_,10667");
  const SolveResult solved = Solve(puzzle, InLittleMemory<SolveOptions>());
  EXPECT_EQ(std::tie(solved.optimal, solved.cost), std::tuple(true, 33));
  auto first = InLittleMemory<ListOptions>();
  first.limit = 3;
  EXPECT_EQ(List(puzzle, first).digest, List(Bounded(puzzle, 33), first).digest);
  EXPECT_EQ(List(puzzle, first).count, 3);
}

TEST(Vessels, FillingOneTakesAtLeastTheEffortThatIsClaimed) {
  for (int cost = 0; cost < 4; ++cost) {
    for (int64_t room = 1; room < 24; ++room) {
      Puzzle puzzle = Bounded(Tap({3, 5, kInfinite}, "_,_," + std::to_string(room)), 12);
      puzzle.start = {1, 0, 2};
      puzzle.cost = static_cast<Cost>(cost);
      const Effort bound = EffortToFill(MakeModel(puzzle), room);
      const auto [least_cost, moves] = oracle::Oracle(puzzle).Best().value();
      EXPECT_LE(bound.cost, least_cost) << Describe(puzzle);
      EXPECT_LE(bound.moves, moves) << Describe(puzzle);
    }
  }
}

// Its plans are long enough to outgrow the first jug that stands for the vessel.
Puzzle FarVesselPuzzle(uint64_t seed) {
  Random random(seed);
  Puzzle puzzle = Tap({random.Between(14, 31), random.Between(1, 2), kInfinite}, "");
  const std::string amount = std::to_string(random.Between(1, 12));
  const std::string in_jug = std::to_string(random.Between(0, puzzle.capacities[0]));
  const std::array goals = {"_,_," + amount, in_jug + ",0," + amount, in_jug + ",0,_",
                            "any:" + in_jug + "," + amount, "total:" + amount};
  puzzle.goal = goals.at(seed % goals.size());
  puzzle.cost = static_cast<Cost>(random.Between(0, 3));
  if (puzzle.cost == Cost::kMoves && random.OneIn(2))
    puzzle.prices = Prices{random.Between(0, 3), random.Between(1, 3), random.Between(0, 30)};
  // Without these moves the vessel must take all the water that is thrown away.
  if (random.OneIn(2)) puzzle.deny = {"empty:A", "empty:B"};
  return puzzle;
}

TEST(Vessels, StandingInForThemChangesNoAnswer) {
  int outgrown = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const Puzzle puzzle = FarVesselPuzzle(seed);
    SCOPED_TRACE(Describe(puzzle));
    auto plain = Using<SolveOptions>("dijkstra");
    plain.memory_limit = 4 << 20;
    const SolveResult best = Solve(puzzle, plain);
    if (best.status != Status::kSolved) continue;
    const Model model = MakeModel(puzzle);
    outgrown +=
        RoomForPlansOf(model, {best.cost, best.length}) > 26 + 8 * LargestJug(model) ? 1 : 0;

    const SolveResult found = Solve(puzzle);
    ASSERT_EQ(std::tie(found.optimal, found.cost, found.length),
              std::tie(best.optimal, best.cost, best.length));
    const SolveResult near = Solve(puzzle, Using<SolveOptions>("auto:1.5"));
    ASSERT_EQ(near.status, Status::kSolved);
    ASSERT_LE(near.lower_bound.value(), best.cost);
    for (const bool optimal : {false, true}) {
      auto list = Using<ListOptions>("lens");
      list.optimal = optimal;
      list.limit = 20;
      const ListResult shrunk = List(puzzle, list);
      list.shortcuts = false;
      const ListResult whole = List(puzzle, list);
      ASSERT_EQ(std::tie(shrunk.status, shrunk.digest), std::tie(whole.status, whole.digest));
    }
  }
  EXPECT_GT(outgrown, 15);
}

}  // namespace
}  // namespace decant::testing
