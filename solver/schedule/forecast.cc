#include "schedule/forecast.h"

#include <algorithm>

#include "paths/pick/branches.h"
#include "schedule/run_strategy.h"

namespace decant {
namespace {

// Within so few moves a path seldom meets itself, so blind choices are as good as guided ones.
constexpr int32_t kMovesOfAShortPath = 64;

// A guided sample takes about 15 ns for each unit of this.
double GuidedWork(const Graph& graph, int32_t most_moves) {
  return static_cast<double>(graph.successors.vertices.size()) * most_moves;
}

// A blind sample copies a bit for each state at each move.
bool IsQuickToGuess(const Graph& graph, int32_t most_moves) {
  return static_cast<double>(graph.size()) * most_moves < 2e8;
}

// Paths with this many moves to spare are already more than anyone can visit.
int32_t MovesWorthGuessing(const Graph& graph, int32_t most_moves) {
  return std::min(most_moves, graph.to_goal[kStart] + 2 * kMovesOfAShortPath);
}

// Blind samples of long paths are too low, however well they agree.
Estimate Sample(const Graph& graph, Sampling sampling, double most_work, Budget& budget) {
  // A large graph has room for longer ones.
  const int32_t short_moves = (graph.size() > 2000 ? 2 : 1) * kMovesOfAShortPath;
  const bool is_short = sampling.most_moves <= short_moves &&
                        sampling.most_moves < static_cast<int64_t>(graph.size() / 2);
  sampling.is_guided = !is_short && GuidedWork(graph, sampling.most_moves) <= most_work;
  if (!sampling.is_guided) sampling.most_moves = MovesWorthGuessing(graph, sampling.most_moves);
  Estimate estimate = EstimateCount(graph, sampling, budget);
  estimate.is_reliable &= is_short || sampling.is_guided;
  return estimate;
}

// Returns the best that it has found, and notes a hasty one before it takes longer.
std::optional<Estimate> Forecast(const Graph& graph, int32_t most_moves, Care care,
                                 const std::function<void(Estimate)>& note, Budget& budget) {
  constexpr double kWorthAForecast = 1e6;
  constexpr double kHastyWork = 3e4;    // About 64 states.
  constexpr double kSampledWork = 4e6;  // About 750.
  if (HasPlainlyFewerSolutions(graph, most_moves, kWorthAWarning, budget)) return std::nullopt;
  if (most_moves == graph.max_moves && SuitsCorridors(graph, budget))
    return Estimate{CountByCorridors({graph, Prefixes::Whole(budget), false, budget}).total, 0};

  const double outward = CountOutwardPaths(graph, budget);
  if (most_moves == graph.to_goal[kStart]) return Estimate{outward, 0, outward < 1e300};
  const int32_t guessed_moves = MovesWorthGuessing(graph, most_moves);
  if (!IsQuickToGuess(graph, guessed_moves)) return Estimate{outward, 0, /*is_reliable=*/false};
  const double guess = GuessCount(graph, guessed_moves, budget);
  if (guess < kWorthAForecast && guessed_moves == most_moves) return std::nullopt;

  const auto can_sample = [&](double most_work) {
    return most_moves <= kMovesOfAShortPath || GuidedWork(graph, most_moves) <= most_work;
  };
  const Sampling sampling{.most_moves = most_moves, .samples = 8};
  Estimate hasty = can_sample(kHastyWork)
                       ? Sample(graph, sampling, kHastyWork, budget)
                       : Estimate{std::max(outward, guess), 0, /*is_reliable=*/false};
  if (hasty.is_reliable || care == Care::kHasty || !can_sample(kSampledWork)) return hasty;
  note(std::move(hasty));
  return Sample(graph, sampling, kSampledWork, budget);
}

ShortSolutions CountShortest(const Graph& graph, const BigCount& in_all, Budget& budget) {
  const double most_solutions = in_all > 2e10 ? 2e7 : in_all.get_d() / 1000;
  // The shortest solutions have no cycle, so they are counted in linear time.
  int32_t most_moves = graph.to_goal[kStart];
  for (int32_t stride = kMovesOfAShortPath / 4; stride > 0; stride /= 2) {
    const int32_t longer = most_moves + stride;
    if (longer <= graph.max_moves && IsQuickToGuess(graph, longer) &&
        GuessCount(graph, longer, budget) <= most_solutions)
      most_moves = longer;
  }
  const CountByLength count = CountingByAuto(/*has_too_many_to_visit=*/false);
  return {most_moves, Counts(BranchCounter(graph, count, SIZE_MAX, budget).CountUpTo(most_moves))};
}

}  // namespace

Estimate RunEstimate(const CountJob& job, const CountOptions& options, std::string& picked) {
  // An exact count is tried for about a tenth of a second.
  constexpr double kStepsForAnExactCount = 4e6;
  // About 6,000 states, for which the default number of samples takes minutes.
  constexpr double kMostWork = 4e8;
  if (options.shortcuts) {
    if (const std::optional<Counts> exact = CountQuickly(job, kStepsForAnExactCount, picked))
      return {exact->total, 0};
  }
  picked = "sampling";
  return Sample(
      job.graph,
      {.most_moves = job.graph.max_moves, .samples = options.samples, .seed = options.seed},
      kMostWork, job.budget);
}

Care CareForAList(const ListOptions& options, bool skips) {
  const double seconds = options.time_limit;
  return seconds > 0 && (seconds < 1 || skips) ? Care::kHasty : Care::kSampled;
}

bool IsSlowToForecast(const Graph& graph, Budget& budget) {
  constexpr Vertex kStatesWorthSampling = 100;
  return graph.size() > kStatesWorthSampling && !SuitsCorridors(graph, budget);
}

void ForecastCount(const Graph& graph, int32_t most_moves, Care care,
                   const std::function<void(Estimate)>& note, Budget& budget) {
  if (auto best = UnlessOutOfRoom([&] { return Forecast(graph, most_moves, care, note, budget); }))
    note(std::move(*best));
}

std::optional<ShortSolutions> CountShortSolutions(const Graph& graph, const BigCount& in_all,
                                                  Budget& budget) {
  return UnlessOutOfRoom([&] { return std::optional(CountShortest(graph, in_all, budget)); });
}

}  // namespace decant
