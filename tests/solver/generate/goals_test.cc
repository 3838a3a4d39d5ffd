#include "generate/goals.h"

#include "decant/search.h"
#include "gtest/gtest.h"

namespace decant {
namespace {

// A bound that was ever too high would change the puzzles of a released seed.
TEST(GoalsTest, TheQuickCountOfStatesIsALowerBoundAndIsOfUse) {
  Random random(1);
  const Options options;
  Budget budget(options);
  for (int round = 0; round < 40; ++round) {
    Puzzle puzzle{.moves = {.pour = !random.OneIn(5), .fill = true, .empty = random.OneIn(2)}};
    for (int64_t jugs = random.Between(4, 7); jugs > 0; --jugs)
      puzzle.capacities.push_back(random.Between(1, 5));
    const int64_t length = random.Between(1, 7);
    puzzle.max_moves = length;
    const uint64_t states = Explore(puzzle).states;
    EXPECT_FALSE(SurelyHasMoreStates(puzzle, length, states, budget)) << round;
    EXPECT_TRUE(SurelyHasMoreStates(puzzle, length, states / 20, budget)) << round;
  }
}

}  // namespace
}  // namespace decant
