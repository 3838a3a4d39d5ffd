#include <absl/strings/str_split.h>

#include <map>
#include <set>

#include "base/digest.h"
#include "base/random.h"
#include "base/text.h"
#include "gmock/gmock.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

std::string TextOfList(const Puzzle& puzzle, const ListOptions& options) {
  std::string text;
  const ListResult result =
      ListLines(puzzle, options, LineFormat::kText,
                [&](std::string_view lines) { return !(text += lines).empty(); });
  EXPECT_NE(result.status, Status::kError);
  return text;
}

TEST(List, TheClassicHasSixteenSolutions) {
  std::map<size_t, int> lengths;
  const ListResult result = List(Classic(), {}, [&](std::span<const State> states) {
    return ++lengths[states.size() - 1] > 0;
  });
  EXPECT_EQ(lengths,
            (std::map<size_t, int>{
                {7, 1}, {8, 1}, {9, 2}, {10, 2}, {11, 3}, {12, 2}, {13, 1}, {14, 2}, {15, 2}}));
  EXPECT_EQ(FormatDigest(result.digest), "c763bf7ddda3dbf5");
  EXPECT_TRUE(result.complete);
}

TEST(List, ACallbackCanStopIt) {
  int calls = 0;
  const ListResult result =
      List(Tartaglia(), Using<ListOptions>("auto", 7), [&](auto) { return ++calls < 20'000; });
  EXPECT_EQ(calls, 20'000);
  EXPECT_EQ(result.count, 20'000);
  EXPECT_EQ(result.status, Status::kSolved);
  EXPECT_FALSE(result.complete);
}

TEST(List, IsCompleteOnlyIfTheLimitLeftNothingOut) {
  for (const uint64_t limit : {0, 15, 16, 17}) {
    ListOptions options;
    options.limit = limit;
    const ListResult result = List(Classic(), options);
    EXPECT_EQ(result.count, std::min<uint64_t>(limit, 16));
    EXPECT_EQ(result.complete, limit >= 16);
  }
}

// Large enough to overflow windows and to hold chunks back, in much memory and in little.
TEST(List, GivesTheSameBytesByEveryStrategyAndOnAnyThreads) {
  for (const Puzzle& puzzle : {Bounded(Pouring({4, 3, 2, 1}, "2,2,0,0"), 10),
                               Pouring({200, 101, 99}), Pouring({31, 19, 14}, "any:9")}) {
    const std::string expected = TextOfList(puzzle, Using<ListOptions>("bfs-paths"));
    ASSERT_GT(expected.size(), 10'000);
    for (const char* strategy : {"bfs", "dfs", "pruned", "join", "auto"}) {
      for (const int threads : {1, 2, 7}) {
        auto options = Using<ListOptions>(strategy, threads);
        if (threads == 1) options.memory_limit = 2 << 20;
        ASSERT_TRUE(TextOfList(puzzle, options) == expected) << strategy << " " << threads;
      }
    }
  }
}

// These are large enough for spelled tails, and for windows that several threads fill.
TEST(List, LargeListsKeepTheirOrderOnSeveralThreads) {
  for (const Puzzle& puzzle :
       {Bounded(Pouring({4, 2, 2, 1}, "2,2,0,0"), 12), Pouring({1000, 501, 499})}) {
    const auto hash_of = [&](const char* strategy, int threads) {
      uint64_t hash = 0;
      const ListResult result = ListLines(
          puzzle, Using<ListOptions>(strategy, threads), LineFormat::kText,
          [&](std::string_view lines) {
            for (const auto line : absl::StrSplit(absl::string_view(lines.data(), lines.size()),
                                                  '\n', absl::SkipEmpty()))
              hash = Mix(hash + std::hash<std::string_view>()({line.data(), line.size()}));
            return true;
          });
      EXPECT_TRUE(result.complete);
      return hash;
    };
    const uint64_t expected = hash_of("pruned", 1);
    EXPECT_EQ(hash_of("auto", 3), expected);
    EXPECT_EQ(hash_of("join", 2), expected);
  }
}

TEST(List, TheDigestSurvivesAFullCache) {
  const Puzzle puzzle = Pouring({4, 2, 2, 1}, "2,2,0,0");
  const ListResult expected = List(puzzle, Using<ListOptions>("dfs"));
  ASSERT_EQ(expected.count, 533'100);
  for (const char* strategy : {"bitmask", "pruned", "join"}) {
    for (const uint64_t bytes : {50'000, 0}) {
      auto options = Using<ListOptions>(strategy, 2);
      options.memory_limit = bytes;
      EXPECT_EQ(List(puzzle, options).digest, expected.digest) << strategy;
    }
  }
}

// With little memory, bitmask has short heads and leaves most of the work to its caches.
TEST(List, HeadsAndCachedTailsGiveTheDigestWhereverTheyMeet) {
  Random random(7);
  int compared = 0;
  for (int round = 0; round < 150; ++round) {
    Puzzle puzzle = round % 2 == 0 ? Pouring({4, 2, 2, 1}, "2,*,0,*") : Tap({2, 2, 1}, "2,1,0");
    puzzle.max_moves = random.Between(5, round % 2 == 0 ? 17 : 11);
    auto options = Using<ListOptions>("pruned");
    if (round % 3 == 0) options.shard = Shard{static_cast<int>(random.Between(1, 5)), 5};
    const ListResult expected = List(puzzle, options);
    options.strategy = "bitmask";
    options.threads = 1 + round % 4;
    options.memory_limit = uint64_t{1} << random.Between(16, 23);
    const ListResult result = List(puzzle, options);
    if (result.status == Status::kLimit) continue;
    ASSERT_EQ(result.count, expected.count) << round;
    ASSERT_EQ(result.digest, expected.digest) << round;
    ++compared;
  }
  EXPECT_GT(compared, 100);
}

TEST(List, DoesNotDrownInDeadEnds) {
  auto options = Using<ListOptions>("pruned");
  options.order = Order::kAny;
  std::set<std::vector<State>> seen;
  const ListResult result = List(Tartaglia(), options, [&](std::span<const State> states) {
    return seen.emplace(states.begin(), states.end()).second && seen.size() < 300;
  });
  EXPECT_EQ(seen.size(), 300);
  EXPECT_LT(result.stats.expanded, 1'000'000);
}

// The third solution has 234 moves and the seventh 627, and four million follow.
TEST(List, ALimitSparesTheSolutionsBeyondALongGap) {
  Puzzle puzzle = Tap({421, 407}, "421,286");
  puzzle.start = {30, 272};
  auto options = Using<ListOptions>("auto");
  options.limit = 100;
  const ListResult result = List(puzzle, options);
  EXPECT_EQ(FormatDigest(result.digest), "1ef47f397a6d12b1");
  EXPECT_LT(result.stats.expanded, 10'000'000);
}

TEST(Shards, AreDisjointAndComplete) {
  for (const Puzzle& puzzle :
       {Classic(), Pouring({12, 8, 5}), Bounded(Tartaglia(), 11), Pouring({8, 5, 3}, "8,0,0")}) {
    const ListResult whole = List(puzzle);
    for (const int count : {1, 3, 20}) {
      Tally tally;
      for (int index = 1; index <= count; ++index) {
        auto options = Using<ListOptions>(index % 3 == 0   ? "bfs"
                                          : index % 3 == 1 ? "auto"
                                                           : "dfs",
                                          1 + index % 2);
        options.shard = {index, count};
        const ListResult part = index % 2 == 0 ? List(puzzle, options)
                                               : List(puzzle, options, [](auto) { return true; });
        EXPECT_EQ(part.status, Status::kPartial);
        tally.Add({part.count, part.digest});
      }
      EXPECT_EQ(std::pair(tally.count, tally.digest), std::pair(whole.count, whole.digest));
    }
  }
}

TEST(Shards, DivideTheWorkOfACount) {
  const Puzzle puzzle = Pouring({6, 3, 2, 1}, "3,3,0,0");
  const CountResult whole = Count(puzzle);
  int64_t total = 0;
  uint64_t expanded = 0;
  for (int index = 1; index <= 16; ++index) {
    CountOptions options;
    options.shard = {index, 16};
    const CountResult part = Count(puzzle, options);
    total += std::stoll(part.count);
    expanded += part.stats.expanded;
  }
  EXPECT_EQ(total, 244'052'091);
  EXPECT_LT(expanded, 6 * whole.stats.expanded);
}

}  // namespace
}  // namespace decant::testing
