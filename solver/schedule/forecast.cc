#include "schedule/forecast.h"

#include <algorithm>

#include "paths/pick/branches.h"
#include "schedule/run_strategy.h"

namespace decant {
namespace {

// Within so few moves a path seldom meets itself, so blind choices are as good as guided ones.
constexpr int32_t kMovesOfAShortPath = 64;

// A guided sample takes about 30 ns for each unit of this.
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

// No walk has more ways than the product of its choices.
bool HasPlainlyFewSolutions(const Graph& graph) {
  double ways = 1;
  for (Vertex vertex = 0; vertex < graph.size() && ways < 1e9; ++vertex)
    ways *= static_cast<double>(std::max<size_t>(1, graph.successors[vertex].size()));
  return ways < 1e9;
}

std::optional<Estimate> Forecast(const Graph& graph, int32_t most_moves, Care care,
                                 Budget& budget) {
  constexpr double kWorthAForecast = 1e6;
  const double most_work = care == Care::kSampled ? 4e6 : 3e4;  // About 750 states, or 64.
  if (HasPlainlyFewSolutions(graph)) return std::nullopt;
  if (most_moves == graph.max_moves && SuitsCorridors(graph, budget))
    return Estimate{CountByCorridors({graph, Prefixes::Whole(budget), false, budget}).total, 0};

  const int32_t shortest = graph.to_goal[kStart];
  double at_least = CountOutwardPaths(graph, budget);
  if (most_moves == shortest) return Estimate{at_least, 0, at_least < 1e300};
  const int32_t guessed_moves = MovesWorthGuessing(graph, most_moves);
  if (IsQuickToGuess(graph, guessed_moves)) {
    const double guess = GuessCount(graph, guessed_moves, budget);
    if (guess < kWorthAForecast && guessed_moves == most_moves) return std::nullopt;
    at_least = std::max(at_least, guess);
    if (most_moves <= kMovesOfAShortPath || GuidedWork(graph, most_moves) <= most_work)
      return Sample(graph, {.most_moves = most_moves, .samples = 8}, most_work, budget);
  }
  return Estimate{at_least, 0, /*is_reliable=*/false};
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
  const CountByLength count = [&](const Graph& part) {
    std::string unused;
    return RunCounting(AutoStrategy(), {part, Prefixes::Whole(budget), /*by_length=*/true, budget},
                       std::nullopt, unused);
  };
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

std::optional<Estimate> ForecastCount(const Graph& graph, int32_t most_moves, Care care,
                                      Budget& budget) {
  return UnlessOutOfRoom([&] { return Forecast(graph, most_moves, care, budget); });
}

std::optional<ShortSolutions> CountShortSolutions(const Graph& graph, const BigCount& in_all,
                                                  Budget& budget) {
  return UnlessOutOfRoom([&] { return std::optional(CountShortest(graph, in_all, budget)); });
}

}  // namespace decant
