#include <map>
#include <set>
#include <tuple>

#include "base/digest.h"
#include "gmock/gmock.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

std::vector<Expansion> TraceOf(const Puzzle& puzzle, SolveOptions options, SolveResult& result) {
  std::vector<Expansion> steps;
  options.trace = [&](const Expansion& step) { steps.push_back(step); };
  result = Solve(puzzle, options);
  return steps;
}

// Follows the trace with a plain open list, which reopens states as the textbook does. Ties are
// decant's to break, so each step need only take a state of the least f.
void ExpectTextbookOrder(const Puzzle& puzzle, const CostEstimate& estimate) {
  auto options = Using<SolveOptions>("astar");
  options.own_heuristic.estimate = estimate;
  SolveResult result;
  const oracle::Oracle rules(puzzle);
  std::map<State, int64_t> costs = {{rules.start(), 0}};
  std::set<std::pair<int64_t, State>> open = {{estimate(rules.start()), rules.start()}};
  for (const Expansion& step : TraceOf(puzzle, options, result)) {
    ASSERT_EQ(step.g, costs.at(step.state));
    ASSERT_TRUE(open.empty() || step.g + step.h <= open.begin()->first) << Describe(puzzle);
    // decant also reopens a state for a way of the same cost and fewer moves.
    ASSERT_TRUE(open.erase({step.g + step.h, step.state}) == 1 || puzzle.cost != Cost::kMoves);
    for (const auto& [next, price] : rules.Moves(step.state)) {
      const auto [known, is_new] = costs.try_emplace(next, step.g + price);
      if (!is_new && known->second <= step.g + price) continue;
      open.erase({known->second + estimate(next), next});
      known->second = step.g + price;
      open.emplace(known->second + estimate(next), next);
    }
  }
  ASSERT_EQ(result.status == Status::kSolved, !open.empty());
  if (open.empty()) return;
  const State goal = StatesOf(result.start, result.moves).back();
  EXPECT_EQ(costs.at(goal) + estimate(goal), open.begin()->first) << Describe(puzzle);
}

TEST(AStar, FollowsAnInadmissibleHeuristicAsTheTextbookDoes) {
  const Puzzle puzzle = Tap({9, 7, 5, 3}, "9,7,5,3");
  auto options = Using<SolveOptions>("astar");
  options.own_heuristic.estimate = [&](const State& state) {
    int64_t estimate = 0;
    for (size_t jug = 0; jug < state.size(); ++jug)
      estimate += state[jug] == puzzle.capacities[jug] ? 0 : 10;
    return estimate;
  };
  EXPECT_EQ(Solve(puzzle, options).length, 4);
  ExpectTextbookOrder(puzzle, options.own_heuristic.estimate);
}

TEST(AStar, KeepsThePriorityOrderUnderRandomHeuristics) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Puzzle puzzle =
        Tap({9, 7, 3 + static_cast<int64_t>(seed % 3)}, seed % 2 == 0 ? "8,6,0" : "any:1");
    puzzle.cost = static_cast<Cost>(seed / 2 % 4);
    ExpectTextbookOrder(puzzle, [seed](const State& state) {
      return static_cast<int64_t>(Mix(StateHash(state) + seed) % (2 + seed % 40));
    });
  }
}

TEST(Trace, ChangesNoSearchAndAccountsForTheFrontier) {
  for (uint64_t seed = 0; seed < 150; ++seed) {
    const Puzzle puzzle = RandomPuzzle(seed);
    for (const char* strategy : {"bfs", "dfs", "iddfs", "dijkstra", "astar", "idastar"}) {
      SCOPED_TRACE(strategy + Describe(puzzle));
      const SolveResult plain = Solve(puzzle, Using<SolveOptions>(strategy));
      SolveResult traced;
      const std::vector<Expansion> steps = TraceOf(puzzle, Using<SolveOptions>(strategy), traced);
      ASSERT_EQ(std::tie(traced.moves, traced.stats.expanded, traced.stats.generated),
                std::tie(plain.moves, plain.stats.expanded, plain.stats.generated));
      ASSERT_EQ(steps.size(), plain.stats.expanded);
      std::set<State> frontier;
      for (const Expansion& step : steps) {
        for (const State& state : step.removed) ASSERT_EQ(frontier.erase(state), 1);
        frontier.erase(step.state);
        ASSERT_EQ(frontier.size(), step.frontier);
        frontier.insert(step.added.begin(), step.added.end());
      }
    }
  }
}

TEST(Trace, ReplayingItGivesTheCountersUnderEveryCost) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Puzzle puzzle = seed % 2 == 0 ? RandomPuzzle(seed) : RandomEqualPuzzle(seed);
    puzzle.cost = static_cast<Cost>(seed / 2 % 5 % 4);
    puzzle.prices = seed / 2 % 5 == 4 ? std::optional(Prices{2, 3, 0}) : std::nullopt;
    const oracle::Oracle oracle(puzzle);
    for (const char* strategy : {"bfs", "dfs", "iddfs", "dijkstra", "astar:receivers", "astar:sums",
                                 "astar:2", "idastar"}) {
      SolveResult result;
      const std::vector<Expansion> steps = TraceOf(puzzle, Using<SolveOptions>(strategy), result);
      size_t successors = 0;
      for (const Expansion& step : steps) successors += oracle.Moves(step.state).size();
      ASSERT_EQ(std::pair(result.stats.expanded, result.stats.generated),
                std::pair(uint64_t{steps.size()}, uint64_t{successors}))
          << strategy << Describe(puzzle);
    }
  }
}

TEST(Within, WeightedAStarSearchesLessAndProvesItsFactor) {
  const Puzzle puzzle = Tap({23, 13, 7, 5}, "11,6,3,0");
  const SolveResult best = Solve(puzzle, Using<SolveOptions>("astar:receivers"));
  const SolveResult quick = Solve(puzzle, Using<SolveOptions>("astar:receivers:3"));
  ASSERT_EQ(quick.status, Status::kSolved);
  EXPECT_LE(quick.lower_bound.value(), best.cost);
  EXPECT_LE(quick.cost, 3 * quick.lower_bound.value());
  EXPECT_LT(quick.stats.expanded, best.stats.expanded);
  for (const char* unweighted : {"dfs:2", "idastar:2", "dijkstra:any"})
    EXPECT_EQ(Solve(puzzle, Using<SolveOptions>(unweighted)).reason, "input") << unweighted;
  EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("astar:0.5")).reason, "input");
}

TEST(Within, ARunThatMeetsItsLimitShowsItsBestPlanAndBothBounds) {
  Puzzle puzzle = Tap({60, 58, 56, 50, 49, 47, 45, 41, 34, 33, 28, 22, 19, 16, 14, 13},
                      "10,3,35,28,40,4,31,23,34,6,20,14,18,11,5,9");
  puzzle.cost = Cost::kPoured;
  SolveOptions options;
  options.memory_limit = 8 << 20;
  const SolveResult result = Solve(puzzle, options);
  ASSERT_EQ(result.status, Status::kLimit);
  EXPECT_FALSE(result.optimal);
  EXPECT_EQ(result.stats.upper_bound, result.cost);
  EXPECT_THAT(result.stats.lower_bound,
              ::testing::AllOf(::testing::Gt(0), ::testing::Le(result.cost)));
  EXPECT_TRUE(oracle::Oracle(puzzle).IsSolution(StatesOf(result.start, result.moves)));
}

TEST(Alternatives, OneThatIsOutOfReachDoesNotSlowTheOthers) {
  for (const char* other : {"any:48", "total:1000", "1,1,1,1,1,1,1,1,1,1"}) {
    const Puzzle puzzle = Tap({47, 46, 45, 44, 42, 38, 29, 20, 16, 11},
                              std::string("43,33,45,33,22,4,11,0,16,8|") + other);
    EXPECT_EQ(Solve(puzzle, Extend<SolveOptions>(WithMemory(32 << 20), [](auto&) {})).length, 16);
  }
}

}  // namespace
}  // namespace decant::testing
