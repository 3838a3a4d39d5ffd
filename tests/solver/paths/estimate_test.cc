#include "paths/estimate/estimate.h"

#include <cmath>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "paths/estimate/beliefs.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"
#include "support/whole_graph.h"

namespace decant::testing {
namespace {

CountOptions SamplingOnly(int samples, uint64_t seed, int threads = 2) {
  auto options = Using<CountOptions>("auto", threads);
  options.estimate = true;
  options.shortcuts = false;  // Or a small puzzle would be counted exactly.
  options.samples = samples;
  options.seed = seed;
  return options;
}

bool HasPlainlyFewer(const Puzzle& puzzle, double limit) {
  WholeGraph whole(puzzle);
  return HasPlainlyFewerSolutions(whole.graph(), whole.graph().max_moves, limit, whole.budget());
}

TEST(Estimate, ThePlainBoundIsNeverTooLow) {
  int compared = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Puzzle puzzle = seed % 4 == 0 ? RandomPlanarPuzzle(seed) : RandomPuzzle(seed);
    if (seed % 3 == 0) puzzle.max_moves = 1 + seed % 5;
    const auto solutions = oracle::Oracle(puzzle).AllSolutions(1500);
    if (!solutions || solutions->empty()) continue;
    EXPECT_FALSE(HasPlainlyFewer(puzzle, static_cast<double>(solutions->size())))
        << Describe(puzzle);
    ++compared;
  }
  EXPECT_GE(compared, 100);
}

TEST(Estimate, ThePlainBoundSparesSmallPuzzlesAForecast) {
  for (const Puzzle& puzzle : {Classic(), Pouring({12, 8, 5}, "6,6,0"), Tap({19, 23}, "any:21"),
                               Bounded(Pouring({6, 3, 2, 1}, "3,3,0,0"), 8)})
    EXPECT_TRUE(HasPlainlyFewer(puzzle, 1e9)) << Describe(puzzle);
}

TEST(Estimate, IsExactWhereThatIsCheap) {
  CountOptions options;
  options.estimate = true;
  for (const Puzzle& puzzle : {Classic(), Pouring({439, 292, 147}, "any:285")}) {
    const CountResult result = Count(puzzle, options);
    EXPECT_EQ(result.count, Count(puzzle).count);
    EXPECT_EQ(result.standard_error, "0");
    EXPECT_TRUE(result.reliable);
  }
}

TEST(Estimate, AboutNineteenIntervalsInTwentyHoldTheTruth) {
  int intervals = 0;
  int held = 0;
  for (const Puzzle& puzzle :
       {Pouring({4, 2, 2, 1}, "2,2,0,0"), Pouring({5, 3, 2, 1}, "any:4"), Tap({2, 2, 1}, "total:4"),
        Bounded(Pouring({4, 3, 2, 1}, "2,2,0,0"), 12), Bounded(Tartaglia(), 9)}) {
    const double truth = std::stod(Count(puzzle).count);
    double sum = 0;
    for (uint64_t seed = 0; seed < 20; ++seed, ++intervals) {
      const CountResult result = Count(puzzle, SamplingOnly(20, seed));
      const double error = std::stod(result.standard_error);
      ASSERT_TRUE(result.reliable && !result.exact);
      ASSERT_LT(error, truth / 5);
      held += std::abs(std::stod(result.count) - truth) <= 2 * error ? 1 : 0;
      sum += std::stod(result.count);
    }
    EXPECT_NEAR(sum / 20 / truth, 1, 0.04);
  }
  EXPECT_GE(held, intervals * 89 / 100);
  EXPECT_LT(held, intervals) << "the errors are too wide";
}

// The count is from 256 shards of `subsets`. The estimate's digits must be the same on every
// machine.
TEST(Estimate, DependsOnTheSeedAndNotOnTheMachineOrTheThreads) {
  for (const int threads : {1, 7}) {
    const CountResult result =
        Count(Pouring({6, 4, 3, 1}, "3,3,0,0"), SamplingOnly(16, 1, threads));
    EXPECT_NEAR(std::stod(result.count), 9'960'468'559'980, 3 * std::stod(result.standard_error));
    EXPECT_EQ(result.count, "9469065554008");
  }
}

TEST(Estimate, TheBaselineKernelsGiveTheSameBits) {
  WholeGraph whole(Tartaglia());
  const auto guesses_by = [&](MessageKernels kernels) {
    Beliefs beliefs(whole.graph(), whole.budget(), kernels);
    const auto firsts = whole.graph().successors[kStart];
    for (int lane = 0; lane < kLanes; ++lane) beliefs.Extend(lane, firsts[lane % firsts.size()]);
    beliefs.DropUnreachable();
    for (int sweep = 0; sweep < 10; ++sweep) beliefs.Sweep();
    std::vector<double> guesses;
    for (const auto [mantissa, exponent] : beliefs.GuessWaysToFinish())
      guesses.push_back(std::ldexp(mantissa, exponent));
    return guesses;
  };
  const std::vector<double> guesses = guesses_by(FastestMessageKernels());
  EXPECT_EQ(guesses, guesses_by(BaselineMessageKernels()));
  // The puzzle has about 6e138 solutions, and a guess is a little too high.
  for (const double guess : guesses) EXPECT_NEAR(std::log10(guess), 139, 2);
}

// Blind samples are too low here by a factor of hundreds.
TEST(Estimate, FindsTheLongPaths) {
  const CountResult result = Count(Pouring({13, 12, 10, 7}, "3,10,0,0"), SamplingOnly(6, 1));
  EXPECT_NEAR(std::log10(std::stod(result.count)), 49.48, 0.3);
}

TEST(Estimate, SaysThatBlindSamplesOfLongPathsAreTooLow) {
  EXPECT_FALSE(Count(Bounded(Tap({200, 171, 93}, "100,0,0"), 500), SamplingOnly(2, 1)).reliable);
}

}  // namespace
}  // namespace decant::testing
