#include <map>

#include "base/text.h"
#include "gmock/gmock.h"
#include "paths/pick/ranks.h"
#include "solver/paths/listing.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

double ChiSquared(const std::map<uint64_t, int>& seen, size_t cells, int draws) {
  const double expected = draws / static_cast<double>(cells);
  double sum = static_cast<double>(cells - seen.size()) * expected;
  for (const auto& [cell, times] : seen) sum += (times - expected) * (times - expected) / expected;
  return sum;
}

TEST(Sample, MakesEveryPairEquallyLikely) {
  constexpr int kDraws = 3000;
  auto options = Using<ListOptions>("auto");
  options.sample = 2;
  std::map<uint64_t, int> seen;
  for (options.seed = 0; options.seed < kDraws; ++options.seed)
    ++seen[List(Classic(), options).digest];
  // 16 solutions make 120 pairs. A fair sample passes 173 once in a thousand times.
  EXPECT_EQ(seen.size(), 120);
  EXPECT_LT(ChiSquared(seen, 120, kDraws), 173);
}

TEST(Sample, IsSpreadEvenlyOverAListThatCountsMustSteer) {
  const Puzzle puzzle = Pouring({4, 2, 2, 1}, "2,2,0,0");
  ListOptions options;
  options.sample = 400;
  const auto [result, sample] = Collect(puzzle, options);
  EXPECT_FALSE(result.complete);
  std::vector<std::string> lines;
  for (const oracle::Solution& states : sample) {
    std::string& line = lines.emplace_back();
    for (const State& state : states) line += (line.empty() ? "" : " -> ") + FormatState(state);
  }
  size_t next = 0;
  uint64_t rank = 0;
  std::map<uint64_t, int> twentieths;
  const ListResult all = ListLines(puzzle, {}, LineFormat::kText, [&](std::string_view text) {
    for (; !text.empty(); text.remove_prefix(text.find('\n') + 1), ++rank) {
      if (next == lines.size() || text.substr(0, text.find('\n')) != lines[next]) continue;
      ++twentieths[rank * 20 / 533'100];
      ++next;
    }
    return true;
  });
  ASSERT_EQ(all.count, 533'100);
  ASSERT_EQ(next, 400);
  EXPECT_LT(ChiSquared(twentieths, 20, 400), 44);  // Once in a thousand times, again.
}

TEST(Sample, DrawsRanksOfManyWordsEvenly) {
  Budget budget{Options()};
  // Just above a power of two, where taking a remainder would favour the low ranks.
  const BigCount tenth = (BigCount(1) << 128) / 7;
  Ranks ranks = Ranks::Sample(0, 10 * tenth, 5000, 1, budget);
  std::map<uint64_t, int> tenths;
  for (BigCount rank = -1; !ranks.IsDone(); ranks.Pass(ranks.Gap() + 1)) {
    rank += ranks.Gap() + 1;
    ++tenths[BigCount(rank / tenth).get_ui()];
  }
  EXPECT_EQ(tenths.size(), 10);
  EXPECT_LT(ChiSquared(tenths, 10, 5000), 28);
}

TEST(Sample, DependsOnlyOnThePuzzleTheSizeAndTheSeed) {
  for (const auto& [strategy, threads] : {std::pair("auto", 1), {"dfs", 2}, {"lens", 3}}) {
    auto options = Using<ListOptions>(strategy, threads);
    options.sample = 5;
    options.seed = 7;
    EXPECT_EQ(FormatDigest(List(Pouring({4, 2, 2, 1}, "2,2,0,0"), options).digest),
              "2c7b8b33150cc5bc");
  }
}

TEST(Sample, IsTheSameWhenThreadsDivideIt) {
  const auto compare = [](const Puzzle& puzzle, bool optimal, uint64_t size) {
    auto options = Using<ListOptions>("auto", 3);
    options.optimal = optimal;
    options.sample = size;
    const std::vector<oracle::Solution> divided = Collect(puzzle, options).solutions;
    EXPECT_EQ(divided.size(), size);
    options.threads = 1;
    EXPECT_EQ(divided, Collect(puzzle, options).solutions);
  };
  compare(Pouring({4, 2, 2, 1}, "2,2,0,0"), /*optimal=*/false, 100);
  compare(Tap({20, 1, 1}, "10,0,0"), /*optimal=*/true, 100);
  compare(Pouring({12, 8, 5}, "6,6,0"), /*optimal=*/false, 120);  // All but one.
}

TEST(Sample, TakesALimitLongestAndASizeBeyondTheList) {
  ListOptions options;
  options.sample = 3;
  const Listing three = Collect(Classic(), options);
  options.sample = 100;
  const ListResult all = List(Classic(), options);
  EXPECT_EQ(all.count, 16);
  EXPECT_TRUE(all.complete);
  options.limit = 3;
  EXPECT_EQ(Collect(Classic(), options).solutions, three.solutions);
  options.limit = 1;
  options.longest = true;
  EXPECT_EQ(Collect(Classic(), options).solutions.at(0).size(), 16);
}

TEST(Sample, GivesUpWhereTheCountIsOutOfReach) {
  ListOptions options;
  options.sample = 1;
  options.memory_limit = 4 << 20;
  const auto [result, solutions] = Collect(Tartaglia(), options);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_TRUE(solutions.empty());
}

}  // namespace
}  // namespace decant::testing
