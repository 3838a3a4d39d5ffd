#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/failure.h"
#include "gmock/gmock.h"
#include "schedule/runner.h"
#include "schedule/schedules.h"
#include "support/cross_check.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> StagesFor(const Puzzle& puzzle, std::optional<double> within = {}) {
  Budget budget(WithMemory(1 << 30));
  const Model model = MakeModel(puzzle);
  Incumbent incumbent(model, within, budget);
  std::vector<std::string> names;
  for (const Stage& stage : ScheduleSolve({model, budget, incumbent}))
    names.push_back(stage.Name());
  return names;
}

TEST(ScheduleSolve, PicksTheSearchesThatCanWin) {
  EXPECT_THAT(StagesFor(Classic()), ElementsAre("bfs", "arithmetic"));
  EXPECT_THAT(StagesFor(Tap({5, 4, 3}, "any:2")), ElementsAre("bfs"));
  Puzzle exact = Tap({101, 83, 67, 53, 37, 23}, "50,41,33,26,18,0");
  EXPECT_THAT(StagesFor(exact),
              ElementsAre("astar:receivers", "astar:potentials", "bidirectional"));
  exact.cost = Cost::kPoured;
  EXPECT_THAT(StagesFor(exact),
              ElementsAre("astar:receivers", "astar:potentials", "bi-astar:receivers"));
  EXPECT_THAT(StagesFor(Tap({9601, 6798, 2546, 1999}, "total:7055"), 1.5),
              ElementsAre("astar:receivers", "astar:sums:1.5", "bidirectional"));
}

TEST(ScheduleSolve, KeepsToTheHeuristicThatWasAskedFor) {
  SolveOptions receivers;
  receivers.heuristic = Heuristic::kReceivers;
  EXPECT_EQ(Solve(Tap({10'007, 9973}, "1"), receivers).stats.strategy, "arithmetic");
  Puzzle puzzle = Tap({101, 83, 67, 53}, "50,41,33,0");
  for (const Cost cost : {Cost::kMoves, Cost::kPoured}) {
    puzzle.cost = cost;
    Budget budget(WithMemory(1 << 30));
    const Model model = MakeModel(puzzle);
    Jobs jobs(model, budget);
    const auto with_sums = [](auto job) {
      job.heuristic = Heuristic::kSums;
      return job;
    };
    for (const Schedule& schedule :
         {ScheduleSolve(with_sums(jobs.ForPlan())), ScheduleGraph(with_sums(jobs.ForGraph(true))),
          ScheduleGraph(with_sums(jobs.ForGraph(false)))}) {
      ASSERT_GT(std::ranges::count(schedule, Heuristic::kSums, &Stage::heuristic), 0);
      for (const Stage& stage : schedule)
        EXPECT_THAT(stage.heuristic, ::testing::AnyOf(Heuristic::kSums, Heuristic::kAuto));
    }
  }
}

// The search that finds the two-move solutions soonest is by far the slowest for the longer ones.
TEST(Rounds, LetAnotherSearchTakeOverAList) {
  Puzzle puzzle = Tap({189, 178, 167, 163, 163, 149, 110, 87, 69, 56, 52, 42}, "any:34,23");
  puzzle.start = {112, 1, 71, 162, 151, 78, 58, 69, 4, 37, 48, 34};
  ListOptions options;
  options.limit = 100;
  const ListResult result = List(puzzle, options);
  EXPECT_EQ(result.digest, 0x163097a17f5adcfc);
  for (const StageStats& stage : result.stats.stages)
    EXPECT_LT(stage.steps, 50'000'000) << stage.strategy;
}

// A row for a stage that the test itself plays.
const Strategy* Pretend(std::string_view name) {
  static std::deque<Strategy> rows;
  return &rows.emplace_back(Strategy{name});
}

TEST(Turns, EndForASearchThatOnlyTicks) {
  Budget budget{Options()};
  const Schedule schedule = {{.strategy = Pretend("forgetful"), .share = 1},
                             {.strategy = Pretend("quick"), .share = 1}};
  const auto run = [&](const Stage& stage) {
    Meter meter(budget);
    for (int tick = 0; stage.Name() == "forgetful" && tick < 100'000; ++tick) meter.Tick(1000);
    return true;
  };
  EXPECT_EQ(RunSchedule(schedule, budget, {run}), &schedule[1]);
}

TEST(Limits, StopASearchThatOnlySpends) {
  const std::atomic<bool> interrupt = true;
  Options options;
  options.interrupt = &interrupt;
  Budget budget(options);
  EXPECT_THROW(budget.Spend(1e5), Failure);
}

// Pretended searches, each of which needs some number of steps and then ends in some way.
class Runner : public ::testing::Test {
 protected:
  const Stage* Run(const Schedule& schedule) {
    return RunSchedule(schedule, budget_, {[&](const Stage& stage) {
                         const std::string name = stage.Name();
                         ++starts_[name];
                         Vector<char> held(name == "hog" ? 900'000 : 0, &budget_);
                         for (; budget_.steps_spent() < needs_.at(name); spent_[name] += 1000) {
                           budget_.Spend(1000);
                           budget_.AddWork(1, 0);
                         }
                         if (name == "large") held.resize(500'000);
                         if (name == "hog") held.resize(2'000'000);
                         if (name == "broken") throw OwnFault("broken");
                         return true;
                       }});
  }

  Budget budget_{WithMemory(1 << 20)};
  std::map<std::string, double> needs_;
  std::map<std::string, double> spent_;
  std::map<std::string, int> starts_;
};

TEST_F(Runner, GivesUpAStageAtItsBudget) {
  needs_ = {{"brief", 1e6}, {"sure", 1e4}};
  const Schedule schedule = {{.strategy = Pretend("brief"), .budget = 5000}, {Pretend("sure")}};
  EXPECT_EQ(Run(schedule), &schedule[1]);
  EXPECT_EQ(spent_["brief"], 5000);
  EXPECT_EQ(Run({schedule[0]}), nullptr);
}

TEST_F(Runner, TakesTurnsInProportionAndRepeatsNoWork) {
  needs_ = {{"first", 1e9}, {"second", 2e7}, {"small", 1e9}, {"late", 1000}};
  const Schedule schedule = {{.strategy = Pretend("first"), .share = 1},
                             {.strategy = Pretend("second"), .share = 1},
                             {.strategy = Pretend("small"), .share = 0.25},
                             {.strategy = Pretend("late"), .share = 1, .delay = 1e8}};
  EXPECT_EQ(Run(schedule), &schedule[1]);
  EXPECT_NEAR(spent_["first"], 2e7, 3e6);
  EXPECT_NEAR(spent_["small"], 5e6, 1e6);
  EXPECT_EQ(starts_, (std::map<std::string, int>{{"first", 1}, {"second", 1}, {"small", 1}}));
  ASSERT_EQ(budget_.stages().size(), 3);
  for (const StageStats& stage : budget_.stages())
    EXPECT_EQ(stage.expanded * 1000, spent_[stage.strategy]) << stage.strategy;
}

TEST_F(Runner, RunsAloneAStageThatAnotherLeftNoMemory) {
  needs_ = {{"hog", 1e7}, {"large", 1e6}};
  const Schedule schedule = {{.strategy = Pretend("hog"), .share = 1},
                             {.strategy = Pretend("large"), .share = 1}};
  EXPECT_EQ(Run(schedule), &schedule[1]);
  EXPECT_EQ(starts_, (std::map<std::string, int>{{"hog", 1}, {"large", 2}}));
  EXPECT_THROW(Run({schedule[0]}), Failure);
}

TEST_F(Runner, AFaultInAnyStageEndsTheRun) {
  needs_ = {{"first", 1e7}, {"broken", 1e6}, {"last", 1000}};
  EXPECT_THROW(Run({{.strategy = Pretend("first"), .share = 1},
                    {.strategy = Pretend("broken"), .share = 1},
                    {Pretend("last")}}),
               Failure);
  EXPECT_EQ(starts_["last"], 0);
}

}  // namespace
}  // namespace decant::testing
