#include <algorithm>
#include <map>

#include "base/random.h"
#include "base/text.h"
#include "gmock/gmock.h"
#include "paths/count/counters.h"
#include "paths/pick/branches.h"
#include "solver/paths/listing.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"
#include "support/whole_graph.h"

namespace decant::testing {
namespace {

using oracle::Solution;
using ::testing::HasSubstr;

constexpr std::array kListers = {"auto",      "bfs",    "dfs",  "iddfs",  "lens",
                                 "bfs-paths", "pruned", "join", "bitmask"};

ListOptions Skipping(const std::string& skip, std::optional<uint64_t> limit = {}) {
  ListOptions options;
  options.skip = skip;
  options.limit = limit;
  return options;
}

std::vector<Solution> Slice(const std::vector<Solution>& all, size_t first, size_t size) {
  first = std::min(first, all.size());
  const auto part = std::span(all).subspan(first, std::min(size, all.size() - first));
  return {part.begin(), part.end()};
}

Puzzle SmallPuzzle(uint64_t seed) {
  Random random(seed);
  if (seed % 2 == 0) return RandomPuzzle(seed);
  // Two jugs with a tap and three without are made of corridors, whatever they start with.
  const bool has_tap = random.OneIn(3);
  Puzzle puzzle = has_tap ? Tap({0, 0}, "") : Pouring({0, 0, 0});
  State start;
  for (int64_t& capacity : puzzle.capacities)
    start.push_back(random.Between(0, capacity = random.Between(2, 11)));
  puzzle.start = start;
  // A few random moves lead to a goal that can be reached.
  puzzle.goal = "any:0";
  const oracle::Oracle oracle(puzzle);
  State goal = start;
  for (int move = 0; move < 7; ++move) {
    const auto moves = oracle.Moves(goal);
    if (!moves.empty()) goal = moves[random.Between(0, std::ssize(moves) - 1)].first;
  }
  puzzle.goal = FormatState(goal);
  if (random.OneIn(3)) puzzle.max_moves = random.Between(6, 25);
  return puzzle;
}

TEST(Picks, MatchTheOracleByEveryStrategy) {
  Random random(3);
  std::map<std::string, int> compared;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const Puzzle puzzle = SmallPuzzle(seed);
    const oracle::Oracle oracle(puzzle);
    auto wanted = oracle.AllSolutions(1000);
    if (!wanted || wanted->size() < 2) continue;
    auto options = Using<ListOptions>(kListers[random.Between(0, kListers.size() - 1)],
                                      static_cast<int>(random.Between(1, 2)));
    if ((options.optimal = random.OneIn(4))) wanted = oracle.OnlyOptimal(*wanted);
    if ((options.longest = random.OneIn(3))) {
      const size_t longest = wanted->back().size();
      std::erase_if(*wanted, [&](const Solution& states) { return states.size() < longest; });
    }
    const size_t skip = random.Between(0, std::ssize(*wanted) + 1);
    options.skip = std::to_string(skip);
    if (random.OneIn(2)) options.limit = random.Between(0, 4);
    const auto expected = Slice(*wanted, skip, options.limit.value_or(SIZE_MAX));
    const auto [result, solutions] = Collect(puzzle, options);
    if (options.strategy == "bitmask" && result.reason == "unsupported") continue;
    SCOPED_TRACE(Describe(puzzle) + " by " + options.strategy + " skipping " + options.skip);
    ASSERT_EQ(result.status, Status::kSolved) << result.message;
    ASSERT_EQ(solutions, expected);
    ASSERT_EQ(result.complete, skip + expected.size() >= wanted->size());
    const ListResult summary = List(puzzle, options);
    for (const ListResult& each : {result, summary}) {
      ASSERT_EQ(each.count, expected.size());
      ASSERT_EQ(each.digest, oracle::Digest(expected));
    }
    ++compared[options.strategy];
  }
  for (const char* strategy : kListers) EXPECT_GE(compared[strategy], 4) << strategy;
}

// A real run walks its small branches. This divides them all the way down.
TEST(Picks, EveryBranchHasTheOraclesCount) {
  int compared = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Puzzle puzzle = SmallPuzzle(seed);
    const auto expected = oracle::Oracle(puzzle).AllSolutions(1500);
    if (!expected || expected->size() < 2) continue;
    WholeGraph whole(puzzle);
    const Graph& graph = whole.graph();
    Budget& budget = whole.budget();
    const CountByLength count = [](const Graph& part, Budget& share) {
      return CountByWalking({part, Prefixes::Whole(share), /*by_length=*/true, share});
    };
    BranchCounter counter(graph, count, SIZE_MAX, budget);
    const CountTable by_length = counter.CountUpTo(graph.max_moves);
    std::vector<Solution> found;
    std::function<void(std::vector<Vertex>, int32_t, const BigCount&, const BigCount&)> divide;
    divide = [&](std::vector<Vertex> path, int32_t length, const BigCount& solutions,
                 const BigCount& walk_cost) {
      if (graph.IsGoal(path.back())) {
        Solution& states = found.emplace_back();
        for (const Vertex vertex : path)
          states.emplace_back(graph.AmountsOf(vertex).begin(), graph.AmountsOf(vertex).end());
        return;
      }
      Branches branches(budget);
      counter.Divide(path, length, branches, {solutions, walk_cost, 0, solutions});
      // If only the last solution is wanted, the parts are counted from the other end.
      Branches backward(budget);
      counter.Divide(path, length, backward, {solutions, walk_cost, solutions - 1, solutions});
      BigCount in_all;
      for (size_t index = 0; index < backward.size(); ++index) in_all += backward.Count(index);
      EXPECT_EQ(in_all, solutions);
      EXPECT_EQ(backward.EndOf(backward.size() - 1).vertex,
                branches.EndOf(branches.size() - 1).vertex);
      EXPECT_EQ(backward.Count(backward.size() - 1), branches.Count(branches.size() - 1));
      for (size_t index = 0; index < branches.size(); ++index) {
        path.resize(branches.EndOf(index).moves);
        path.push_back(branches.EndOf(index).vertex);
        const size_t before = found.size();
        if (branches.Count(index) > 0)
          divide(path, length, branches.Count(index), branches.WalkCost(index));
        EXPECT_EQ(branches.Count(index), found.size() - before);
        EXPECT_GE(branches.WalkCost(index), branches.Count(index));
      }
    };
    for (int32_t length = 0; length <= graph.max_moves; ++length) {
      if (by_length[length] > 0)
        divide({kStart}, length, by_length[length], by_length.Sum(0, length + 1));
    }
    ASSERT_EQ(found, *expected) << Describe(puzzle);
    ++compared;
  }
  EXPECT_GT(compared, 50);
}

// Most of these skips are too large to list and drop, so counts steer them.
TEST(Picks, AWalkSkipsJustWhatAListWouldGive) {
  for (const Puzzle& puzzle : {Tartaglia(), Tap({29, 23, 17, 11}, "14,11,8,0")}) {
    auto options = Using<ListOptions>("auto", 2);
    options.limit = 200'000;
    const ListResult first = List(puzzle, options);
    options.limit = 230'000;
    const ListResult both = List(puzzle, options);
    options.skip = "200000";
    options.limit = 30'000;
    EXPECT_EQ(List(puzzle, options).digest, both.digest - first.digest);
  }
}

TEST(Picks, ALateRankIsWhereThePlainListHasIt) {
  Puzzle corridors = Tap({61, 27}, "30,0");
  corridors.start = {11, 9};
  for (const Puzzle& puzzle :
       {Pouring({4, 2, 2, 1}, "2,2,0,0"), Bounded(Tartaglia(), 12), corridors}) {
    const uint64_t total = std::stoull(Count(puzzle).count);
    for (const uint64_t skip : {total * 2 / 3, total - 2}) {
      SCOPED_TRACE(Describe(puzzle) + " skipping " + std::to_string(skip));
      const auto digest_of_first = [&](uint64_t solutions) {
        return List(puzzle, Skipping("", solutions)).digest;
      };
      const uint64_t before = digest_of_first(skip);
      const ListResult two = List(puzzle, Skipping(std::to_string(skip), 2));
      EXPECT_EQ(two.digest, digest_of_first(skip + 2) - before);
      EXPECT_EQ(two.complete, skip + 2 == total);
      EXPECT_EQ(List(puzzle, Skipping(std::to_string(skip))).digest, List(puzzle).digest - before);
    }
  }
}

TEST(Picks, EveryStrategyTakesOverFromTheDescent) {
  const Puzzle puzzle = Pouring({4, 2, 2, 1}, "2,2,0,0");
  const auto text_of = [&](const ListOptions& options) {
    std::string text;
    const ListResult result = ListLines(puzzle, options, LineFormat::kText,
                                        [&](auto lines) { return !(text += lines).empty(); });
    EXPECT_EQ(result.status, Status::kSolved) << result.message;
    return std::pair(text, result.digest);
  };
  const std::string all = text_of({}).first;
  for (const char* strategy : kListers) {
    ListOptions options = Skipping("480000");
    options.strategy = strategy;
    const auto [rest, digest] = text_of(options);
    EXPECT_EQ(std::ranges::count(rest, '\n'), 53'100) << strategy;
    EXPECT_TRUE(all.ends_with(rest)) << strategy;
    EXPECT_EQ(List(puzzle, options).digest, digest) << strategy;
  }
}

TEST(Picks, ReachRanksBeyondSixtyFourBits) {
  const Puzzle puzzle = Tap({400, 1, 1}, "200,0,0");
  CountOptions counting;
  counting.optimal = true;
  const BigCount total(Count(puzzle, counting).count);
  ASSERT_GT(total, BigCount(1) << 192);
  const auto at = [&](const BigCount& rank) {
    ListOptions options = Skipping(rank.get_str(), 3);
    options.optimal = true;
    return Collect(puzzle, options);
  };
  for (const BigCount& rank : {BigCount(UINT64_MAX), BigCount(total / 3), BigCount(total - 4)}) {
    const Listing here = at(rank);
    ASSERT_EQ(here.solutions.size(), 3);
    EXPECT_FALSE(here.result.complete);
    EXPECT_EQ(Slice(here.solutions, 1, 2), Slice(at(rank + 1).solutions, 0, 2));
    EXPECT_TRUE(oracle::Oracle(puzzle).IsSolution(here.solutions[0]));
  }
  EXPECT_EQ(at(total - 1).result.count, 1);
  EXPECT_TRUE(at(total).result.complete);
}

TEST(Picks, FindTheLongestWithoutListingTheRest) {
  ListOptions options = Skipping("6625792");
  options.longest = true;
  const auto [result, solutions] = Collect(Pouring({6, 3, 2, 1}, "3,3,0,0"), options);
  ASSERT_EQ(solutions.size(), 1);
  EXPECT_EQ(solutions[0].size(), 24);
  EXPECT_TRUE(result.complete);
  EXPECT_LT(result.stats.expanded, 10'000'000);
}

TEST(Picks, AListThatWasCutShortSaysHowToGoOn) {
  EXPECT_THAT(Collect(Classic(), Skipping("007", 4)).result.message, HasSubstr("--skip 11"));
  EXPECT_EQ(Collect(Classic(), Skipping("12", 4)).result.message, "");

  std::atomic<bool> interrupt = false;
  ListOptions options = Skipping("3");
  options.interrupt = &interrupt;
  int seen = 0;
  const ListResult result = List(Tartaglia(), options, [&](auto) {
    interrupt = ++seen == 100;
    return true;
  });
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_THAT(result.message, HasSubstr("--skip 103"));
}

TEST(Picks, RefuseWhatTheyCannotBeCombinedWith) {
  std::vector<ListOptions> refused = {Skipping("-1"), Skipping("1e3"), Skipping("1"),
                                      Skipping("1"),  Skipping("1"),   Skipping("")};
  refused[2].order = Order::kAny;
  refused[3].sample = 2;
  refused[4].shard = refused[5].shard = Shard{1, 2};
  refused[5].longest = true;
  for (const ListOptions& options : refused) EXPECT_EQ(List(Classic(), options).reason, "input");
}

}  // namespace
}  // namespace decant::testing
