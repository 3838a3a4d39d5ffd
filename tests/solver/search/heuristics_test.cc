#include <algorithm>

#include "base/random.h"
#include "decant/decant.h"
#include "gtest/gtest.h"
#include "heuristics/guide.h"
#include "heuristics/shifted_or.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

Levels LevelsOf(const State& state) {
  Levels held{};
  std::ranges::copy(state, held.begin());
  return held;
}

class EachHeuristic : public ::testing::TestWithParam<Heuristic> {};
INSTANTIATE_TEST_SUITE_P(Heuristics, EachHeuristic,
                         ::testing::Values(Heuristic::kReceivers, Heuristic::kSums));

TEST_P(EachHeuristic, IsConsistentAndNeverExceedsTheExactDistance) {
  int exact_bounds = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    Puzzle puzzle = RandomPuzzle(seed);
    puzzle.max_moves.reset();
    if (std::ranges::max(puzzle.capacities) > 1000) continue;
    const oracle::Oracle rules(puzzle);
    const Model model = MakeModel(puzzle);
    Budget budget{Options()};
    const Guide guide(model, GetParam(), budget);
    for (const auto& layer : rules.Layers(60).value_or(std::vector<std::vector<State>>())) {
      const Effort bound = guide.From(LevelsOf(layer.back()));
      for (const auto& [next, cost] : rules.Moves(layer.back())) {
        const Effort after = guide.From(LevelsOf(next));
        ASSERT_TRUE(after == kEndless ||
                    (bound.cost <= after.cost + cost && bound.moves <= after.moves + 1))
            << Describe(puzzle);
      }
      const auto exact = rules.BestFrom(layer.back());
      if (!exact) continue;
      ASSERT_LE(bound.cost, exact->first) << Describe(puzzle);
      ASSERT_LE(bound.moves, exact->second) << Describe(puzzle);
      exact_bounds += bound.cost > 0 && bound.cost == exact->first ? 1 : 0;
    }
  }
  EXPECT_GT(exact_bounds, 300);
}

// These tables have wide layers, are left unfinished, and in the last go deeper than a byte counts.
TEST(Sums, LeadAStarStraightToTheOptimum) {
  for (const Puzzle& puzzle :
       {Tap({211, 199, 181, 163, 149, 131, 101}, "any:77"), Tap({9601, 6798, 2546}, "total:7055"),
        Tap({40'009, 39'989}, "any:20000")}) {
    auto options = Using<SolveOptions>("astar");
    options.heuristic = Heuristic::kSums;
    const SolveResult guided = Solve(puzzle, options);
    EXPECT_EQ(guided.length, Solve(puzzle, Using<SolveOptions>("bidirectional")).length);
    EXPECT_LE(guided.stats.expanded, 2 * guided.length);
  }
}

// Counting moves alone, the bound would be half of the cost, and A* would fill a gigabyte.
TEST(Sums, WeighEachMoveByItsPrice) {
  Puzzle puzzle = Tap({73'855, 63'453, 53'070}, "any:26262");
  puzzle.prices = Prices{.pour = 3, .fill = 2, .empty = 1};
  auto options = Using<SolveOptions>("astar:sums");
  options.memory_limit = 64 << 20;
  EXPECT_EQ(Solve(puzzle, options).status, Status::kSolved);
}

TEST(OrShifted, MatchesABitAtATime) {
  constexpr int64_t kBits = 2000;
  Random random(1);
  Budget budget{Options()};
  Bits source(2 * kBits, budget);
  for (size_t word = 0; word < source.size(); ++word) source.words()[word] = random.Next();
  for (int round = 0; round < 300; ++round) {
    const int64_t from = random.Between(0, kBits);
    const int64_t to = random.Between(0, kBits);
    const int64_t count = random.Between(0, kBits);
    Bits target(2 * kBits, budget);
    OrShifted(source, from, target, to, count);
    for (int64_t bit = 0; bit < 2 * kBits; ++bit)
      ASSERT_EQ(target.Test(bit), bit >= to && bit < to + count && source.Test(bit - to + from));
  }
}

}  // namespace

}  // namespace decant::testing
