#include "decant/survey.h"

#include <map>
#include <numeric>

#include "base/text.h"
#include "gmock/gmock.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

SurveyOptions TapSurvey(std::vector<Range> capacities) {
  SurveyOptions options;
  options.capacities = std::move(capacities);
  options.rules.moves = {true, true, true};
  return options;
}

std::vector<std::string> SurveyedRows(const SurveyOptions& options, bool with_goals = false) {
  std::vector<std::string> rows;
  const Outcome outcome = Survey(options, [&](const SurveyRow& row) {
    rows.push_back(FormatState(row.puzzle.capacities));
    if (with_goals) rows.back() += " " + *row.puzzle.goal + " " + std::to_string(row.cost);
  });
  EXPECT_EQ(outcome.status, Status::kExplored) << outcome.message;
  return rows;
}

// Every goal of the kind that can be reached, in the order that breaks ties, with the oracle's
// best.
std::vector<std::pair<std::string, oracle::CostAndLength>> EveryGoalOfKind(
    Puzzle puzzle, GoalKind kind, const std::vector<std::vector<State>>& layers) {
  std::set<State> targets;
  for (const std::vector<State>& layer : layers) {
    for (const State& state : layer) {
      if (kind == GoalKind::kState) targets.insert(state);
      if (kind == GoalKind::kTotal) targets.insert({std::reduce(state.begin(), state.end())});
      for (size_t jug = 0; kind == GoalKind::kAny && jug < state.size(); ++jug)
        targets.insert({state[jug]});
    }
  }
  std::vector<std::pair<std::string, oracle::CostAndLength>> goals;
  for (const State& target : targets) {
    puzzle.goal = (kind == GoalKind::kAny     ? "any:"
                   : kind == GoalKind::kTotal ? "total:"
                                              : "") +
                  FormatState(target);
    goals.emplace_back(*puzzle.goal, oracle::Oracle(puzzle).Best().value());
  }
  return goals;
}

TEST(Survey, HardestGoalsAndTablesAreTheOracles) {
  int judged = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Puzzle puzzle = RandomPuzzle(seed);
    const auto layers = oracle::Oracle(puzzle).Layers(30);
    if (!layers || puzzle.capacities.size() == 1) continue;
    SCOPED_TRACE(FormatJson(puzzle));
    const TableResult table = Tabulate(puzzle);
    EXPECT_EQ(table.farthest, std::ranges::min(layers->back()));
    SurveyOptions options;
    options.threads = 1;
    for (const int64_t capacity : puzzle.capacities)
      options.capacities.push_back({capacity, capacity});
    options.rules = puzzle;
    options.rules.capacities.clear();
    options.rules.goal.reset();
    for (const GoalKind kind : {GoalKind::kAny, GoalKind::kTotal, GoalKind::kState}) {
      const auto goals = EveryGoalOfKind(puzzle, kind, *layers);
      const auto hardest =
          std::ranges::max_element(goals, {}, [](auto& goal) { return goal.second; });
      options.goal = kind;
      const Outcome outcome = Survey(options, [&](const SurveyRow& row) {
        EXPECT_EQ(row.puzzle.goal, hardest->first);
        EXPECT_EQ(std::pair(row.cost, row.length), hardest->second);
        ++judged;
      });
      if (outcome.status != Status::kExplored) {
        EXPECT_THAT(outcome.message, HasSubstr("inf and a tap"));
      }
      if (kind == GoalKind::kState) continue;
      std::vector<std::pair<int64_t, int64_t>> costs;
      for (const auto& [goal, best] : goals)
        costs.emplace_back(std::stoll(goal.substr(goal.find(':') + 1)), best.first);
      EXPECT_EQ(kind == GoalKind::kAny ? table.amounts : table.totals, costs);
    }
  }
  EXPECT_GT(judged, 150);
}

TEST(Survey, TakesEachPuzzleOnceInAnyOrderOfItsJugs) {
  EXPECT_EQ(SurveyedRows(TapSurvey({{1, 6}, {1, 6}, {1, 6}})).size(), 56U);
  EXPECT_THAT(SurveyedRows(TapSurvey({{2, 4}, {1, 3}})),
              ElementsAre("2,1", "2,2", "2,3", "3,1", "3,3", "4,1", "4,2", "4,3"));
  SurveyOptions options = TapSurvey({{1, 2}, {1, 2}, {1, 2}});
  options.rules.deny = {"fill:A"};
  EXPECT_THAT(SurveyedRows(options),
              ElementsAre("1,1,1", "1,1,2", "1,2,2", "2,1,1", "2,1,2", "2,2,2"));
  // Pours go round in a circle, so rotations are the same puzzle and reflections are not.
  options = TapSurvey({{1, 3}, {1, 3}, {1, 3}});
  options.rules.deny = {"pour:B:A", "pour:C:B", "pour:A:C"};
  EXPECT_EQ(SurveyedRows(options).size(), 11U);
}

TEST(Survey, PassesOverChoicesThatCannotHoldOrThatForbidTheStart) {
  SurveyOptions options = TapSurvey({{1, 3}, {1, 2}});
  options.rules.start = State{2, 0};
  EXPECT_THAT(SurveyedRows(options), ElementsAre("2,1", "2,2", "3,1", "3,2"));
  options.rules = {.forbid = {"2,_"}};
  options.capacities[1] = {1, 1};
  EXPECT_THAT(SurveyedRows(options), ElementsAre("1,1", "3,1"));
}

TEST(Survey, RowsDoNotDependOnTheThreadsAndTopIsTheHardestOfThem) {
  SurveyOptions options = TapSurvey({{1, 9}, {1, 9}});
  options.threads = 1;
  const std::vector<std::string> rows = SurveyedRows(options, true);
  options.threads = 5;
  EXPECT_EQ(SurveyedRows(options, true), rows);
  options.top = 3;
  EXPECT_THAT(SurveyedRows(options, true),
              ElementsAre("7,9 any:8 14", "8,9 any:4 14", "5,9 any:7 12"));
}

TEST(Survey, ALimitKeepsTheRowsSoFarAndSaysHowMany) {
  std::atomic<bool> stop = false;
  SurveyOptions options = TapSurvey({{1, 1000}, {1, 1000}});
  options.threads = 1;
  options.interrupt = &stop;
  options.top = 1;
  options.found = [&](const SurveyRow& row) { stop = row.puzzle.capacities[1] == 7; };
  std::vector<State> kept;
  const Outcome outcome =
      Survey(options, [&](const SurveyRow& row) { kept.push_back(row.puzzle.capacities); });
  EXPECT_EQ(outcome.status, Status::kLimit);
  EXPECT_THAT(outcome.message, HasSubstr("only the first 7 choices"));
  EXPECT_THAT(kept, ElementsAre(State{1, 6}));
}

TEST(Survey, RefusesWhatItCannotAnswer) {
  const auto refusal = [](const SurveyOptions& options) {
    const Outcome outcome = Survey(options, [](const SurveyRow&) { ADD_FAILURE(); });
    EXPECT_EQ(outcome.status, Status::kError);
    return outcome.message;
  };
  EXPECT_THAT(refusal(TapSurvey({{5, 3}})), HasSubstr("5-3"));
  EXPECT_THAT(refusal(TapSurvey({})), HasSubstr("0 jugs"));
  EXPECT_THAT(refusal(TapSurvey({{1, 3}, {kInfinite, kInfinite}})), HasSubstr("max-moves"));
  SurveyOptions options = TapSurvey({{1, 3}});
  options.rules.start = State{4};
  EXPECT_THAT(refusal(options), HasSubstr("does not fit"));
  options.goal = GoalKind::kSplit;
  EXPECT_THAT(refusal(options), HasSubstr("split"));
}

}  // namespace
}  // namespace decant::testing
