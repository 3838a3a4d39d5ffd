// How far a search will have to go is rarely known in advance. So these lists only leave out the
// searches that cannot win, and the rest take turns. A search spends steps on its set-up before it
// does it, so one with large tables waits until the others have had as long.
#include <algorithm>

#include "base/failure.h"
#include "heuristics/guide.h"
#include "rules/traits.h"
#include "schedule/strategy_table.h"
#include "search/arithmetic/polygon.h"
#include "state/goal_states.h"

namespace decant {
namespace {

// About half of a state's moves are legal.
double StepsForWholeSpace(const Model& model) {
  return (8 * BitmapBytes(model) + 1) * model.MostMovesFromAState() / 2;
}

// What A* needs if receivers lead it straight to the goal, as when every jug is to be filled.
double StepsForADirectPlan(const Model& model) {
  return 16.0 * model.jugs() * model.MostMovesFromAState();
}

// It has three bitmaps, and a few more for a plan if its layers grow large.
bool BitmapFits(const Model& model, const Budget& budget) {
  return BitmapTakes(model) && BitmapBytes(model) * 3.5 <= static_cast<double>(budget.free_bytes());
}

// It works on rows along the largest jug, and gains up to 12 times where those are long.
double StepsForWholeBitmap(const Model& model) {
  const auto row = static_cast<double>(std::ranges::max(model.capacities) + 1);
  return StepsForWholeSpace(model) / std::clamp(row / 4, 1.0, 12.0);
}

// Meeting halfway saves little in a plane, and nothing if the goal states fill a face of the space.
bool GainsFromMeeting(const Model& model) {
  const int dimensions = model.jugs() - (ConservesWater(model) ? 2 : 1);
  const double goals = CountGoalCandidates(model);
  return dimensions > 2 && goals <= kMostGoalStates && goals <= BitmapBytes(model) / 64;
}

// Sums bound each amount that a goal names alone, while potentials add up what all of them cost.
bool NamesSeveralAmounts(const Model& model) {
  return std::ranges::any_of(model.goal.alternatives(), [&](const Goal::Kind& kind) {
    const auto* amounts = std::get_if<AmountsGoal>(&kind);
    return Goal(kind).Clauses(model.jugs()).size() > 1 ||
           (amounts != nullptr && !amounts->needs.empty() && amounts->needs[0].jugs > 1);
  });
}

bool UsesPotentials(const SolveJob& job) {
  return job.heuristic == Heuristic::kAuto && UnlessPotentialsApply(job.model).empty() &&
         NamesSeveralAmounts(job.model);
}

// `helps` is whether a bound on moves and their prices is of any use to the job.
bool UsesSums(const SolveJob& job, bool helps) {
  if (job.heuristic == Heuristic::kSums) return SumsFit(job.model, job.budget);
  return job.heuristic == Heuristic::kAuto && helps && SumsFit(job.model, job.budget) &&
         !(UsesPotentials(job) && GainsFromMeeting(job.model));
}

// Potentials bound only the cost, so they rule out little where pours are free.
bool PoursAreFree(const Model& model) {
  return !CostFollowsMoves(model) && RatesOf(model, {MoveKind::kPour}).most == Rate();
}

// The searches that prove their plans optimal, with the likeliest winner first. `blind` is the one
// that needs no tables.
Schedule RankSearches(const SolveJob& job, std::optional<Stage> blind, bool uses_sums) {
  const Model& model = job.model;
  const Stage sums{Row("astar"), Heuristic::kSums};
  const Stage potentials{Row("astar"), Heuristic::kPotentials};
  const bool sums_lead = uses_sums && !NamesSeveralAmounts(model);
  const bool potentials_lead = UsesPotentials(job) && !PoursAreFree(model);
  Schedule stages;
  if (sums_lead) stages.push_back(sums);
  if (potentials_lead) stages.push_back(potentials);
  if (blind) stages.push_back(*blind);
  if (uses_sums && !sums_lead) stages.push_back(sums);
  // `bi-astar` cannot begin until it has listed the goal states, and a search from the goal may
  // have to give up on a vessel that could have held any amount.
  const bool needs_forward =
      !blind || model.may_overflow ||
      (blind->strategy == Row("bi-astar") &&
       (CountGoalCandidates(model) > kFewGoalStates || !GainsFromMeeting(model)));
  if (!uses_sums && needs_forward) stages.push_back({Row("astar"), Heuristic::kReceivers});
  if (UsesPotentials(job) && !potentials_lead) stages.push_back(potentials);

  // With this share, a lone rival that turns out faster ends within four times its own time.
  constexpr double kRivalShare = 0.36;
  for (Stage& stage : stages) stage.share = kRivalShare;
  stages[0].share = 1;
  return stages;
}

std::optional<Stage> BlindSearchByCost(const Model& model) {
  if (CountGoalCandidates(model) > kMostGoalStates) return std::nullopt;
  return Stage{Row("bi-astar"), Heuristic::kReceivers};
}

Schedule OptimalSearches(const SolveJob& job) {
  const Model& model = job.model;
  const bool uses_sums = UsesSums(job, SumsHelp(model));
  if (!CostFollowsMoves(model)) return RankSearches(job, BlindSearchByCost(model), uses_sums);
  if (!BitmapFits(job.model, job.budget))
    return RankSearches(job, Stage{Row("bidirectional")}, uses_sums);
  if (!GainsFromMeeting(model)) return RankSearches(job, Stage{Row("bitmap")}, uses_sums);
  // The bitmap's cost is known, and it caps the run once the others have spent half as much.
  Schedule stages = RankSearches(job, Stage{Row("bidirectional")}, uses_sums);
  stages.push_back(
      {.strategy = Row("bitmap"), .share = 1, .delay = StepsForWholeBitmap(model) / 2});
  return stages;
}

// Weighted A* finds a plan where the optimum is out of reach. The search with potentials needs no
// such help, since it runs beams of its own.
void AddWeightedSearch(const SolveJob& job, Schedule& stages) {
  const std::optional<double> within = job.incumbent.within();
  if (within == 1 || (UsesPotentials(job) && (!within || GainsFromMeeting(job.model)))) return;
  const auto sums = std::ranges::find(stages, Heuristic::kSums, &Stage::heuristic);
  if (within && sums != stages.end()) {
    sums->weight = *within;
    return;
  }
  // With no factor it only gives a run that meets its limit something to show. So it starts late,
  // and later still if it would build a second copy of the tables.
  constexpr double kStepsInASecond = 5e7;
  const double delay = within ? 0 : sums == stages.end() ? kStepsInASecond / 10 : kStepsInASecond;
  const bool has_sums = job.heuristic != Heuristic::kReceivers && SumsFit(job.model, job.budget);
  stages.push_back({.strategy = Row("astar"),
                    .heuristic = has_sums ? Heuristic::kSums : Heuristic::kReceivers,
                    .share = within ? 2 : 0.125,
                    .delay = delay,
                    .weight = within.value_or(kAnyFactor)});
}

// A named strategy keeps one heuristic for its whole run: sums, if they help and their tables take
// at most about a second.
Heuristic DefaultHeuristic(const SolveJob& job) {
  constexpr double kMostFacts = 2e8;
  return SumsHelp(job.model) && SumsFit(job.model, job.budget) &&
                 CountSumsFacts(job.model) <= kMostFacts
             ? Heuristic::kSums
             : Heuristic::kReceivers;
}

// Leaves out the stages that use another heuristic than the one that was asked for. If that one
// does not take the puzzle, its search is left to say so.
Schedule KeepToHeuristic(Heuristic asked, Schedule stages) {
  if (asked == Heuristic::kAuto) return stages;
  if (std::ranges::count(stages, asked, &Stage::heuristic) == 0) return {{Row("astar"), asked}};
  std::erase_if(stages, [&](const Stage& stage) {
    return stage.heuristic != asked && stage.heuristic != Heuristic::kAuto;
  });
  return stages;
}

}  // namespace

Schedule RivalsForAPlan(const SolveJob& job) {
  Schedule stages = OptimalSearches(job);
  AddWeightedSearch(job, stages);
  return KeepToHeuristic(job.heuristic, std::move(stages));
}

Stage StageOfNamedSearch(const Strategy& strategy, const SolveJob& job) {
  Stage stage{.strategy = &strategy,
              .heuristic = strategy.fixed_heuristic,
              .weight = strategy.takes_factor && !strategy.takes_width ? job.weight : 1,
              .width = strategy.takes_width ? job.width : 0,
              .has_own_heuristic = job.own_heuristic != nullptr};
  if (strategy.takes_heuristic && !stage.has_own_heuristic)
    stage.heuristic = job.heuristic == Heuristic::kAuto ? DefaultHeuristic(job) : job.heuristic;
  return stage;
}

Schedule ScheduleSolve(const SolveJob& job) {
  const Model& model = job.model;
  const Stage astar{.strategy = Row("astar"), .heuristic = Heuristic::kReceivers};

  if (job.heuristic != Heuristic::kPotentials && ArithmeticApplies(model)) {
    // Arithmetic takes about 1,000 steps however short the plan is, and most plans are short.
    constexpr double kStepsBeforeArithmetic = 400;
    Schedule stages;
    if (CostFollowsMoves(model))
      stages.push_back({.strategy = Row("bfs"), .budget = kStepsBeforeArithmetic});
    // It follows each run of moves to its end, which may lie beyond a vessel's room. Under some
    // prices it must also walk those runs, however short the plan is, and then A* takes turns.
    const bool may_walk = !Polygon(model).FirstSlideIsCheapest();
    stages.push_back({.strategy = Row("arithmetic"), .share = may_walk ? 1.0 : 0});
    if (model.may_overflow || may_walk) {
      stages.push_back(KeepToHeuristic(job.heuristic, {astar})[0]);
      stages.back().share = may_walk ? 0.125 : 0;
    }
    return stages;
  }

  constexpr double kStepsInATinySpace = 1 << 13;
  if (job.heuristic == Heuristic::kAuto && StepsForWholeSpace(model) <= kStepsInATinySpace)
    return {CostFollowsMoves(model) ? Stage{Row("bfs")} : astar};

  Schedule stages = RivalsForAPlan(job);
  if (job.heuristic == Heuristic::kAuto || job.heuristic == Heuristic::kReceivers)
    stages.insert(stages.begin(),
                  {Row("astar"), Heuristic::kReceivers, StepsForADirectPlan(model)});
  return stages;
}

Schedule ScheduleExplore(const ExploreJob& job) {
  if (!BitmapFits(job.model, job.budget)) return {{Row("bfs")}};
  // Few of the states that could exist may be reachable. So `bfs` gets as long as it would take
  // merely to touch the bitmap.
  return {{.strategy = Row("bfs"), .budget = BitmapBytes(job.model) / 256},
          {Row("bitmap")},
          {Row("bfs")}};
}

Schedule ScheduleGraph(const GraphJob& graph) {
  const Model& model = graph.model();
  const SolveJob job{.model = model,
                     .budget = graph.budget,
                     .incumbent = graph.incumbent,
                     .heuristic = graph.heuristic};
  if (!graph.shortcuts)
    return KeepToHeuristic(job.heuristic, {{Row("astar"), Heuristic::kReceivers}});
  const Stage lens{Row("lens"), Heuristic::kReceivers};
  if (!graph.optimal)
    return KeepToHeuristic(job.heuristic, RankSearches(job, lens, UsesSums(job, /*helps=*/true)));

  const bool uses_sums = UsesSums(job, SumsHelp(model));
  Schedule stages =
      RankSearches(job, CostFollowsMoves(model) ? lens : BlindSearchByCost(model), uses_sums);
  // Receivers lead somewhere only if the plans are direct, and then they need few steps.
  const Stage direct{.strategy = Row("astar"), .heuristic = Heuristic::kReceivers, .share = 0.125};
  if (!uses_sums && std::ranges::count(stages, direct.Name(), &Stage::Name) == 0)
    stages.push_back(direct);
  return KeepToHeuristic(job.heuristic, std::move(stages));
}

Graph BuildGraphByBoundedLens(const GraphJob& job) {
  if (!job.optimal) return BuildGraphByLens(job);
  const Model& model = job.model();
  const SolveJob solve{model, job.budget, job.incumbent, /*needs_plan=*/false, job.shortcuts};
  const Finding found = ArithmeticApplies(model) && !model.may_overflow
                            ? SolveByArithmetic(solve)
                            : SolveBidirectionally(solve);
  if (!found.solved) return Graph::None(found.states, found.cut_by_bound, job.budget);
  GraphJob bounded = job;
  bounded.max_moves = found.length();
  Graph graph = BuildGraphByLens(bounded);
  if (graph.size() == 0) throw OwnFault("the lens lacks a solution that a search found");
  return graph;
}

void Favour(const Stage& winner, Schedule& stages) {
  constexpr double kLoserShare = 0.18;
  std::ranges::stable_partition(stages,
                                [&](const Stage& stage) { return stage.Name() == winner.Name(); });
  for (Stage& stage : stages) stage.share = kLoserShare;
  stages[0].share = 1;
}

}  // namespace decant
