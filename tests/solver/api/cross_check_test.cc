#include "support/cross_check.h"

#include <array>
#include <map>

#include "api/engine.h"
#include "base/names.h"
#include "fmt/format.h"
#include "gmock/gmock.h"
#include "paths/list/order/driver.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

using ::testing::IsEmpty;

class EveryStrategy : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, EveryStrategy, ::testing::Values(1, 2, 7));

TEST_P(EveryStrategy, MatchesTheOracleOnAllSmallThreeJugPuzzles) {
  for (int64_t first = 1; first <= 7; ++first) {
    for (int64_t second = 1; second <= first; ++second) {
      for (int64_t third = 1; third <= second; ++third) {
        for (int64_t amount = 1; amount < first; ++amount) {
          const Puzzle puzzle = Pouring({first, second, third}, std::to_string(amount) + ",_,0");
          const auto report = CrossCheck(puzzle, {.threads = GetParam(), .most_paths = 1'000'000});
          ASSERT_TRUE(report.was_listed);
          ASSERT_THAT(report.faults, IsEmpty());
        }
      }
    }
  }
}

TEST_P(EveryStrategy, MatchesTheOracleWhereSolutionsAreMany) {
  for (const Puzzle& puzzle : {Bounded(Tartaglia(), 7),
                               Bounded(Pouring({4, 2, 2, 1}, "2,2,0,0"), 8), Pouring({12, 8, 5})}) {
    const auto report = CrossCheck(puzzle, {.threads = GetParam(), .most_paths = 1'000'000});
    ASSERT_TRUE(report.was_listed);
    ASSERT_THAT(report.faults, IsEmpty());
  }
}

TEST(RandomPuzzles, EveryStrategyMatchesTheOracle) {
  int solvable = 0;
  int listed = 0;
  std::map<std::string, uint64_t> puzzles_run;
  std::map<std::string, uint64_t> turns;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    const auto report = CrossCheckRandomPuzzle(seed, 1500);
    ASSERT_THAT(report.faults, IsEmpty()) << "seed " << seed;
    solvable += report.is_solvable ? 1 : 0;
    for (const auto& [name, runs] : report.runs) ++puzzles_run[name];
    for (const auto& [name, count] : report.turns) turns[name] += count;
    listed += report.was_listed ? 1 : 0;
  }
  EXPECT_GT(listed, 1000);
  // "unsupported" is no fault, so a strategy that refused every puzzle would otherwise pass.
  for (const Strategy& strategy : Strategies()) {
    for (const Job job : kJobs) {
      const std::string name = fmt::format("{} {}", NameOf(job), strategy.name);
      EXPECT_GE(puzzles_run[name], strategy.Does(job) ? 300 : 0) << name;
    }
  }
  for (const char* search : {"astar:receivers", "astar:sums", "astar:potentials",
                             "bi-astar:receivers", "bidirectional", "bitmap", "lens:receivers"})
    EXPECT_GE(turns[search], 5) << search << " seldom took turns";
  EXPECT_THAT(solvable, ::testing::AllOf(::testing::Gt(750), ::testing::Lt(1400)));
}

// Lists the last solution `kTimes` times.
template <int kTimes>
void ListWrongly(const ListJob& job) {
  const Prefixes parts = job.roots.Split(job.graph, job.graph.max_moves, 1000, job.budget);
  Prefixes chosen(job.budget);
  for (size_t part = 0; part + 1 < parts.size(); ++part) chosen.Add(parts[part]);
  for (int time = 0; time < kTimes; ++time) chosen.Add(parts[parts.size() - 1]);
  ListByBacktracking({job.graph, chosen, job.order, job.output, job.budget});
}

TEST(CrossCheck, CatchesAStrategyThatDropsOrRepeatsASolution) {
  for (const auto list : {ListWrongly<0>, ListWrongly<1>, ListWrongly<2>}) {
    const bool is_right = list == ListWrongly<1>;
    const std::array<Strategy, 2> strategies = {StrategyNamed("bfs"),
                                                {.name = "suspect", .summary = "", .list = {list}}};
    EXPECT_EQ(CrossCheck(Classic(), {.strategies = strategies}).faults.empty(), is_right);
    EXPECT_EQ(Agree(RunTrials(Classic(), Job::kAll, strategies, {})), is_right);
  }
}

TEST(CrossCheck, CatchesWrongPlans) {
  const auto illegal = [](const SolveJob&) { return Finding::Plan({{0, 1, 4}}, true); };
  const auto stops_short = [](const SolveJob&) { return Finding::Plan({{0, 1, 5}}, true); };
  const auto gives_up = [](const SolveJob&) { return Finding::None(1, false); };
  const auto boasts = [](const SolveJob& job) {
    return Finding::Plan(SolveByDfs(job).moves, true);
  };
  for (const auto solve : {+illegal, +stops_short, +gives_up, +boasts}) {
    const std::array<Strategy, 2> strategies = {
        StrategyNamed("bfs"), {.name = "suspect", .summary = "", .solve = {solve}}};
    const Puzzle puzzle = solve == +boasts ? Tartaglia() : Classic();
    const std::vector<Trial> trials = RunTrials(puzzle, Job::kSolve, strategies, {});
    EXPECT_FALSE(Agree(trials));
    EXPECT_EQ(trials[1].reason == "internal", solve == +illegal || solve == +stops_short);
  }
}

}  // namespace
}  // namespace decant::testing
