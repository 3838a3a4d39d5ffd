#include <map>
#include <sstream>

#include "api/engine.h"
#include "base/failure.h"
#include "base/random.h"
#include "base/text.h"
#include "fmt/format.h"
#include "formats/shards.h"
#include "gmock/gmock.h"
#include "paths/count/polynomial.h"
#include "support/cross_check.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

CountResult ByLength(const Puzzle& puzzle, const char* strategy, int threads = 1) {
  auto options = Using<CountOptions>(strategy, threads);
  options.by_length = true;
  return Count(puzzle, options);
}

TEST(Count, SubsetsAndMemoAgreeBeyondWhatTestsCanList) {
  for (const Puzzle& puzzle :
       {Pouring({4, 3, 2, 1}, "2,2,0,0"), Bounded(Pouring({6, 3, 2, 1}, "any:5"), 12),
        Tap({2, 2, 1}, "1,1,1")}) {
    const CountResult expected = ByLength(puzzle, "memo", 2);
    ASSERT_EQ(expected.status, Status::kSolved);
    EXPECT_EQ(ByLength(puzzle, "subsets", 7).by_length, expected.by_length);
    EXPECT_EQ(Count(puzzle, Using<CountOptions>("memo")).count, expected.count);
  }
  EXPECT_EQ(Count(Pouring({4, 3, 2, 1}, "2,2,0,0")).count, "9249987");
}

// One unit among n jugs makes a complete graph, whose paths number the sum of (n - 2)! / k!.
TEST(Count, SubsetsWidensItsEntriesRatherThanOverflow) {
  for (const size_t jugs : {16, 23}) {
    State goal(jugs);
    goal.back() = 1;
    BigCount paths = 1;
    for (size_t between = 1; between <= jugs - 2; ++between) paths = paths * between + 1;
    EXPECT_EQ(
        Count(Pouring(State(jugs, 1), FormatState(goal)), Using<CountOptions>("subsets", 2)).count,
        paths.get_str());
  }
}

TEST(Count, OutgrowsSixtyFourBits) {
  CountOptions options;
  options.optimal = true;
  const CountResult result = Count(Tap({400, 1, 1}, "200,0,0"), options);
  EXPECT_GT(result.count.size(), 40);
  options.strategy = "memo";
  const CountResult memo = Count(Tap({80, 1, 1}, "40,0,0"), options);
  options.strategy = "layers";
  EXPECT_GT(memo.count.size(), 20);
  EXPECT_EQ(memo.count, Count(Tap({80, 1, 1}, "40,0,0"), options).count);
}

TEST(Corridors, MatchTheWalkForAnyStartGoalAndForbiddenStates) {
  Random random(7);
  int solvable = 0;
  for (int round = 0; round < 250; ++round) {
    const bool has_tap = random.OneIn(3);
    Puzzle puzzle = has_tap ? Tap({0, 0}, "") : Pouring({0, 0, 0});
    State start;
    for (int64_t& capacity : puzzle.capacities)
      start.push_back(random.Between(0, capacity = random.Between(1, has_tap ? 40 : 16)));
    puzzle.start = start;
    puzzle.goal = std::to_string(random.Between(1, 9)) + (has_tap           ? ",0"
                                                          : random.OneIn(2) ? ",_,_"
                                                                            : ",0,_");
    if (random.OneIn(3)) puzzle.forbid = {std::to_string(start[0] + 1) + (has_tap ? ",_" : ",_,_")};
    if (random.OneIn(3)) puzzle.max_moves = random.Between(5, 40);
    const CountResult expected = ByLength(puzzle, "walk");
    ASSERT_EQ(ByLength(puzzle, "corridors").by_length, expected.by_length) << Describe(puzzle);
    ASSERT_EQ(Count(puzzle, Using<CountOptions>("corridors")).count, expected.count)
        << Describe(puzzle);
    solvable += expected.status == Status::kSolved ? 1 : 0;
  }
  EXPECT_GT(solvable, 100);
}

TEST(Corridors, MultiplyLongPolynomials) {
  const Puzzle puzzle = Tap({211, 97}, "100,0");
  EXPECT_EQ(ByLength(puzzle, "corridors").by_length, ByLength(puzzle, "walk").by_length);
  EXPECT_EQ(Count(Pouring({20'000, 10'001, 9999})).count, "40000");
}

TEST(CountTable, AgreesWithGmpWhileItWidens) {
  Budget budget{Options()};
  CountTable table(budget);
  std::vector<BigCount> expected(9);
  Random random(5);
  for (int round = 0; round < 300; ++round) {
    // All ones, so that carries run far.
    const BigCount count = (BigCount(1) << (64 * random.Between(0, 1 + round / 50))) - 1;
    const auto index = static_cast<size_t>(random.Between(0, 8));
    table.Add(index, count);
    expected[index] += count;
    for (size_t each = 0; each < expected.size(); ++each) ASSERT_EQ(table[each], expected[each]);
  }
}

TEST(Count, LargeNumbersAreChargedToTheMemoryLimit) {
  Budget budget{WithMemory(1 << 20)};
  CountTable table(budget);
  table.Resize(10'000);
  EXPECT_THROW(table.Add(0, BigCount(BigCount(1) << 1000)), Failure);
}

TEST(Merge, ReadsIndentedResultsOfEitherPartition) {
  for (const char* partition : {"1", "2"}) {
    std::string text;
    for (const char* index : {"1", "2"}) {
      text += fmt::format(R"({{
  "states": [
    [8, 0, 0]
  ]
}}
{{
  "status": "partial",

  "count": "18446744073709551615",
  "exact": true,
  "by_length": {{"7": "18446744073709551615"}},
  "shard": {{
    "index": {}, "count": 2, "job": "count", "puzzle": "p",
    "optimal": false, "by_length": true, "partition": {}
  }}
}}
)",
                          index, partition);
    }
    Budget budget{Options()};
    ShardMerger merger(budget);
    std::istringstream whole(text);
    merger.Read(whole, "whole");
    const CountResult merged = merger.MergeCounts();
    EXPECT_EQ(merged.count, "36893488147419103230");
    EXPECT_THAT(merged.by_length, ::testing::ElementsAre(std::pair(7, merged.count)));
    std::istringstream cut(text.substr(0, text.size() - 2));
    EXPECT_THROW(ShardMerger(budget).Read(cut, "cut"), Failure);
  }
}

TEST(Polynomial, KeepsCoefficientsOfSeveralWordsApart) {
  Budget budget{Options()};
  const PolynomialRing ring(BigCount(1) << 255, budget);
  Polynomial power = ring.FromPowers(std::array<uint32_t, 2>{0, 1}, 1);
  for (int squarings = 0; squarings < 8; ++squarings) power = ring.Multiply(power, power, 256);
  const CountTable binomials = ring.Coefficients(power);
  ASSERT_EQ(binomials.size(), 257);
  BigCount expected = 1;
  for (int chosen = 0; chosen <= 256; ++chosen) {
    ASSERT_EQ(binomials[chosen], expected);
    expected = expected * (256 - chosen) / (chosen + 1);
  }
}

TEST(Polynomial, MultipliesTermsThatAreFarApart) {
  Budget budget{Options()};
  const PolynomialRing ring(9, budget);
  const Polynomial sparse = ring.FromPowers(std::array<uint32_t, 3>{0, 10'000, 20'000}, 20'000);
  const CountTable square = ring.Coefficients(ring.Multiply(sparse, sparse, 30'000));
  ASSERT_EQ(square.size(), 30'001);
  EXPECT_EQ(square.Sum(0, square.size()), 8);
  EXPECT_EQ((std::array{square[0], square[10'000], square[20'000], square[30'000]}),
            (std::array<BigCount, 4>{1, 2, 3, 2}));
}

TEST(Count, AutoPicksByCostAndFallsBackWhenMemoryRunsOut) {
  State last_cup(14);
  last_cup.back() = 1;
  const CountResult cups = Count(Pouring(State(14, 1), FormatState(last_cup)));
  EXPECT_EQ(cups.count, "1302061345");
  EXPECT_NE(cups.stats.strategy, "corridors");
  EXPECT_EQ(Count(Tap({2, 3, 4}, "1")).stats.strategy, "subsets");

  auto tight = Using<CountOptions>("auto");
  tight.memory_limit = 300 << 10;
  EXPECT_EQ(Count(Pouring({4, 3, 2, 1}, "2,2,0,0"), tight).count, "9249987");
  tight.memory_limit = 60 << 10;
  const CountResult walked = Count(Pouring({4, 3, 2, 1}, "2,2,0,0"), tight);
  EXPECT_EQ(walked.count, "9249987");
  EXPECT_EQ(walked.stats.strategy, "walk");
}

TEST(Count, RunsInPiecesWhereTheWholeDoesNotFit) {
  const Puzzle puzzle = Pouring({5, 3, 2, 1}, "2,2,1,0");
  const CountResult whole = ByLength(puzzle, "subsets");
  auto tight = Using<CountOptions>("subsets");
  tight.by_length = true;
  tight.memory_limit = whole.stats.peak_bytes / 4;
  EXPECT_EQ(Count(puzzle, tight).by_length, whole.by_length);
}

TEST(Count, ShardsAddUpAtEveryLength) {
  Random random(11);
  int negative_shards = 0;
  for (int round = 0; round < 24; ++round) {
    Puzzle puzzle = round % 2 == 0
                        ? Pouring({random.Between(3, 4), 2, random.Between(1, 2), 1}, "2,_,0,_")
                        : Tap({2, random.Between(1, 2), 1}, "1,1,_");
    if (round % 3 == 0) puzzle.max_moves = random.Between(6, 14);
    auto options = Using<CountOptions>("auto", 2);
    options.by_length = true;
    std::map<int64_t, BigCount> missing;
    for (const auto& [length, count] : ByLength(puzzle, "memo").by_length)
      missing[length] = BigCount(count);
    const auto shards = static_cast<int>(random.Between(1, 20));
    for (int index = 1; index <= shards; ++index) {
      options.shard = Shard{index, shards};
      const CountResult part = Count(puzzle, options);
      ASSERT_EQ(part.status, Status::kPartial) << part.message;
      negative_shards += part.count.starts_with('-') ? 1 : 0;
      for (const auto& [length, count] : part.by_length) missing[length] -= BigCount(count);
    }
    for (const auto& [length, count] : missing) ASSERT_EQ(count, 0) << round << ": " << length;
  }
  EXPECT_GT(negative_shards, 10);
}

TEST(Count, JoinCountsWhatItWouldList) {
  const Puzzle puzzle = Bounded(Pouring({8, 5, 3, 1}, "4,4,0,0"), 12);
  EXPECT_EQ(Count(puzzle, Using<CountOptions>("walk", 2)).count,
            std::to_string(List(puzzle, Using<ListOptions>("pruned")).count));
}

TEST(Count, ShardsAddUpByEveryMethod) {
  for (const Puzzle& puzzle : {Bounded(Pouring({4, 2, 2, 1}, "2,2,0,0"), 8), Pouring({12, 8, 5})}) {
    uint64_t total = 0;
    int index = 0;
    for (const char* strategy : {"auto", "subsets", "memo", "walk"}) {
      auto options = Using<CountOptions>(strategy, 2);
      options.shard = {++index, 4};
      total += std::stoull(Count(puzzle, options).count);
    }
    EXPECT_EQ(std::to_string(total), Count(puzzle).count);
  }
}

}  // namespace
}  // namespace decant::testing
