// Forecasts for solving and exploring. How far a search will go is rarely known in advance, so
// `steps` is what the whole space would take, and a bet is what a lucky search needs. The ratios
// are measured, on the suites that each comment names.
#include <algorithm>

#include "api/forecasts.h"
#include "heuristics/guide.h"
#include "rules/traits.h"
#include "state/goal_states.h"

namespace decant {
namespace {

// Their labels take about 1.5 GB.
constexpr double kMostGoalLabels = 1 << 25;

// About half of a state's flows are legal.
double StepsForWholeSpace(const Model& model) {
  return (8 * BitmapBytes(model) + 1) * model.MostMovesFromAState() / 2;
}

// Merely touching a large bitmap costs as much as a small search in a hash table (scaling).
double StepsToTouchBitmap(const Model& model) { return BitmapBytes(model) / 256; }

// Meeting halfway saves little in a plane, and nothing if the goal states fill one face of it.
bool GainsFromMeeting(const Model& model) {
  const int dimensions = model.jugs() - (ConservesWater(model) ? 2 : 1);
  const double goals = CountGoalCandidates(model);
  return dimensions > 2 && goals <= kMostGoalLabels && goals <= BitmapBytes(model) / 64;
}

}  // namespace

std::string_view UnlessCostFollowsMoves(const SolveJob& job) {
  return CostFollowsMoves(job.model) ? "" : "finds the fewest moves, not the least cost; try astar";
}

std::string_view UnlessGoalsCanBeListed(const SolveJob& job) {
  return CountGoalCandidates(job.model) <= kMostGoalLabels
             ? ""
             : "needs a goal that at most about 33 million states could meet";
}

std::string_view UnlessThin(const SolveJob& job) {
  return ArithmeticApplies(job.model) ? "" : "takes three jugs that only pour, or two jugs";
}

Forecast ForecastArithmetic(const SolveJob& /*job*/) { return {.steps = 0}; }

Forecast ForecastBfs(const SolveJob& job) {
  return {StepsForWholeSpace(job.model) * 2, StepsToTouchBitmap(job.model)};
}

Forecast ForecastBitmap(const SolveJob& job) {
  // An exploration needs three bitmaps; a plan needs a few more, but only if layers grow wide.
  if (BitmapBytes(job.model) * 3.5 > static_cast<double>(job.budget.free_bytes())) return {};
  // A row of states takes the time of 4 steps, but at best 12 states go in one (scaling, coverage).
  const double row = static_cast<double>(std::ranges::max(job.model.capacities) + 1);
  return {StepsForWholeSpace(job.model) / std::clamp(row / 4, 1.0, 12.0)};
}

Forecast ForecastBidirectional(const SolveJob& job) {
  if (GainsFromMeeting(job.model)) return {StepsForWholeSpace(job.model), kEndlessSteps};
  // Behind `astar` if that has sums, and else ahead of it.
  const bool has_sums = job.heuristic != Heuristic::kReceivers &&
                        StepsForSums(job.model, job.budget) != kEndlessSteps;
  return {StepsForWholeSpace(job.model) * (has_sums ? 8 : 2),
          std::min(StepsToTouchBitmap(job.model),
                   has_sums ? StepsForSums(job.model, job.budget) / 4 : kEndlessSteps)};
}

Forecast ForecastAStar(const SolveJob& job) {
  const Model& model = job.model;
  const double steps =
      4 * StepsForWholeSpace(model);  // A label costs about four states (shortest).
  const double tables =
      job.heuristic == Heuristic::kReceivers ? kEndlessSteps : StepsForSums(model, job.budget);
  // Sums lead nearly straight to a goal of one clause. For more they pay only where plans are long,
  // and a plan is rarely longer than the jugs are large (coverage).
  const auto size = static_cast<double>(std::ranges::max(model.capacities));
  const bool is_one_clause = model.goal.Clauses(model.jugs()).size() == 1;
  if (tables == kEndlessSteps || (!is_one_clause && size < 2048))
    return {steps, StepsForADive(model)};
  return {steps, 2 * tables + 8 * size * model.MostMovesFromAState()};
}

Forecast ForecastBothEndsByCost(const SolveJob& job) {
  // Where `bidirectional` applies it does the same with less.
  if (CostFollowsMoves(job.model)) return {};
  return {StepsForWholeSpace(job.model) *
          (CountGoalCandidates(job.model) <= BitmapBytes(job.model) / 8 + 1 ? 3 : 5)};
}

}  // namespace decant
