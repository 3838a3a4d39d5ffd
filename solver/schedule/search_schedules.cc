// How far a search will have to go is rarely known in advance. So these lists only leave out the
// searches that cannot win, and the rest take turns. A search spends steps on its set-up before it
// does it, so one with large tables waits until the others have had as long.
#include <algorithm>

#include "heuristics/guide.h"
#include "rules/traits.h"
#include "schedule/schedules.h"
#include "search/backward.h"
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
bool BitmapFits(const SolveJob& job) {
  return BitmapTakes(job.model) &&
         BitmapBytes(job.model) * 3.5 <= static_cast<double>(job.budget.free_bytes());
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
  return std::ranges::all_of(model.goal.alternatives(), [&](const Goal::Kind& kind) {
    const auto* amounts = std::get_if<AmountsGoal>(&kind);
    return Goal(kind).Clauses(model.jugs()).size() > 1 ||
           (amounts != nullptr && !amounts->needs.empty() && amounts->needs[0].jugs > 1);
  });
}

bool MayUse(const SolveJob& job, Heuristic heuristic) {
  return job.heuristic == Heuristic::kAuto || job.heuristic == heuristic;
}

bool UsesPotentials(const SolveJob& job) {
  return MayUse(job, Heuristic::kPotentials) && UnlessPotentialsApply(job.model).empty() &&
         (job.heuristic == Heuristic::kPotentials || NamesSeveralAmounts(job.model));
}

bool UsesSums(const SolveJob& job) {
  if (job.heuristic == Heuristic::kSums) return SumsFit(job.model, job.budget);
  return MayUse(job, Heuristic::kSums) && SumsHelp(job.model) && SumsFit(job.model, job.budget) &&
         !(UsesPotentials(job) && GainsFromMeeting(job.model));
}

// The favourite of a group has a share of 1. With this share a rival that turns out faster still
// ends within four times its own time.
constexpr double kRivalShare = 0.4;

// The searches that prove their plans optimal.
void AddOptimalSearches(const SolveJob& job, Schedule& stages) {
  const Model& model = job.model;
  const bool meets = GainsFromMeeting(model);
  const bool uses_potentials = UsesPotentials(job);
  const bool uses_sums = UsesSums(job);
  const Stage sums{.strategy = "astar", .heuristic = Heuristic::kSums, .share = 1};
  const bool sums_lead = uses_sums && !NamesSeveralAmounts(model);
  if (sums_lead) stages.push_back(sums);
  const double share = sums_lead || (uses_potentials && meets) ? kRivalShare : 1;
  if (CostFollowsMoves(model)) {
    const bool has_bitmap = BitmapFits(job);
    stages.push_back(
        {.strategy = meets || !has_bitmap ? "bidirectional" : "bitmap", .share = share});
    if (meets && has_bitmap)
      stages.push_back({.strategy = "bitmap", .share = 1, .delay = StepsForWholeBitmap(model) / 2});
  } else {
    if (CountGoalCandidates(model) <= kMostGoalStates)
      stages.push_back({.strategy = "bi-astar", .share = share});
    if (!meets && !uses_sums)
      stages.push_back({.strategy = "astar", .heuristic = Heuristic::kReceivers, .share = 1});
  }
  if (uses_sums && !sums_lead) stages.push_back(sums);
  if (uses_potentials)
    stages.push_back({.strategy = "astar", .heuristic = Heuristic::kPotentials, .share = 1});
}

// Weighted A* finds some plan where the optimum is out of reach. The search with potentials does
// that by itself, with beams. With no factor it only gives a run that meets its limit something to
// show, so it starts late and gets little.
void AddQuickSearch(const SolveJob& job, std::optional<double> within, Schedule& stages) {
  constexpr double kTenthOfASecond = 5e6;
  if (within == 1 || (UsesPotentials(job) && (!within || GainsFromMeeting(job.model)))) return;
  const bool has_sums = MayUse(job, Heuristic::kSums) && SumsFit(job.model, job.budget);
  stages.push_back({.strategy = "astar",
                    .heuristic = has_sums ? Heuristic::kSums : Heuristic::kReceivers,
                    .share = within ? 2 : 0.125,
                    .delay = within ? 0 : kTenthOfASecond,
                    .weight = within.value_or(kAnyFactor)});
}

}  // namespace

Schedule ScheduleSolve(const SolveJob& job, std::optional<double> within) {
  const Model& model = job.model;
  const Stage astar{.strategy = "astar", .heuristic = Heuristic::kReceivers};
  if (job.heuristic == Heuristic::kPotentials && UsesPotentials(job))
    return {{"astar", Heuristic::kPotentials}};

  if (ArithmeticApplies(model)) {
    // Arithmetic takes about 1,000 steps however short the plan is, and most plans are short.
    constexpr double kStepsBeforeArithmetic = 400;
    Schedule stages;
    if (CostFollowsMoves(model))
      stages.push_back({.strategy = "bfs", .budget = kStepsBeforeArithmetic});
    stages.push_back({"arithmetic"});
    // It follows each run of moves to its end, which may lie beyond a vessel's room.
    if (model.may_overflow) stages.push_back(astar);
    return stages;
  }

  constexpr double kStepsInATinySpace = 1 << 13;
  if (job.heuristic == Heuristic::kAuto && StepsForWholeSpace(model) <= kStepsInATinySpace)
    return {CostFollowsMoves(model) ? Stage{"bfs"} : astar};

  Schedule stages = {astar};
  stages[0].budget = StepsForADirectPlan(model);
  AddOptimalSearches(job, stages);
  AddQuickSearch(job, within, stages);
  return stages;
}

Schedule ScheduleExplore(const SolveJob& job) {
  if (!BitmapFits(job)) return {{"bfs"}};
  // Few of the states that could exist may be reachable. So `bfs` gets as long as it would take
  // merely to touch the bitmap.
  return {{.strategy = "bfs", .budget = BitmapBytes(job.model) / 256}, {"bitmap"}, {"bfs"}};
}

Schedule ScheduleGraph(const SolveJob& job, bool optimal) {
  const Model& model = job.model;
  const Stage potentials{.strategy = "astar", .heuristic = Heuristic::kPotentials, .share = 1};
  if (job.heuristic == Heuristic::kPotentials && UsesPotentials(job)) return {potentials};

  const bool by_moves = !optimal || CostFollowsMoves(model);
  const bool uses_sums =
      UsesSums(job) || (!optimal && !NamesSeveralAmounts(model) && MayUse(job, Heuristic::kSums) &&
                        SumsFit(model, job.budget));
  const Stage forward{.strategy = "astar",
                      .heuristic = uses_sums ? Heuristic::kSums : Heuristic::kReceivers,
                      .share = 1};
  const double share = UsesPotentials(job) && GainsFromMeeting(model) ? kRivalShare : 1;
  Schedule stages;
  if (by_moves) {
    stages.push_back({.strategy = "lens", .share = share});
  } else if (CountGoalCandidates(model) <= kMostGoalStates) {
    stages.push_back({.strategy = "bi-astar", .share = share});
  }
  if (UsesPotentials(job)) stages.push_back(potentials);
  // Receivers lead somewhere only if the plan is direct, and then they need few steps.
  if (uses_sums || (!by_moves && !GainsFromMeeting(model))) {
    stages.push_back(forward);
  } else if (optimal) {
    stages.push_back(forward);
    stages.back().share = 0.125;
  }
  return stages;
}

}  // namespace decant
