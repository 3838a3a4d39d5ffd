#include "paths/estimate/estimate.h"

#include <algorithm>
#include <mutex>

#include "paths/estimate/samplers.h"
#include "runtime/workers.h"

namespace decant {
namespace {

constexpr double kLargestGuess = 1e300;

template <class Sampler>
Estimate Average(const Sampler& sampler, int samples, uint64_t seed, int workers, Budget& budget) {
  BigCount sum;
  BigCount sum_of_squares;
  std::mutex sums_mutex;
  RunTasks(budget, workers, samples, [&](int, size_t index) {
    const BigCount sample = sampler.Sample(Mix(seed) + index);
    const std::lock_guard lock(sums_mutex);
    sum += sample;
    sum_of_squares += sample * sample;
  });
  const BigCount size = samples;
  const BigCount variance_of_mean =
      (size * sum_of_squares - sum * sum) / (size * size * (size - 1));
  const BigCount one = BigCount(1) << kSampleFractionBits;
  // Kish's effective sample size, sum^2 / sum_of_squares, is how many samples carry the weight. It
  // must be a tenth of them, and more than a handful unless they all agree.
  const bool is_reliable =
      sum > 0 && 10 * sum * sum >= std::max(samples, std::min(5 * samples, 80)) * sum_of_squares;
  return {(sum / size + one / 2) / one, (sqrt(variance_of_mean) + one - 1) / one, is_reliable};
}

// These two bound the number of solutions from above, and stop once they reach `limit`.

// No move has more choices than the vertex with the most successors.
double BoundByMoves(const Graph& graph, int32_t most_moves, double limit, Budget& budget) {
  size_t most_choices = 1;
  Meter meter(budget);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick())
    most_choices = std::max(most_choices, graph.successors[vertex].size());
  double ways = 1;
  for (int32_t move = 0; move < most_moves && most_choices > 1 && ways < limit; ++move)
    ways *= static_cast<double>(most_choices);
  return ways;
}

// A path that is traced back from a goal has no more ways than the product of its choices. At each
// vertex it chooses a predecessor, other than the vertex that it has just left. If that vertex is
// no predecessor, it has one choice more, which at most doubles them.
double BoundByPredecessors(const Graph& graph, double limit, Budget& budget) {
  const auto ways_into = [&](Vertex vertex) {
    return vertex == kStart ? 1 : static_cast<double>(graph.predecessors[vertex].size());
  };
  double ways = 0;
  for (const Vertex goal : graph.goals) ways += ways_into(goal);
  Meter meter(budget);
  for (Vertex vertex = kStart + 1; vertex < graph.size() && ways < limit; ++vertex, meter.Tick()) {
    const auto gains_a_choice = [&](Vertex before) {
      return ways_into(before) > 1 && std::ranges::count(graph.successors[vertex], before) == 0;
    };
    if (std::ranges::any_of(graph.predecessors[vertex], gains_a_choice)) ways *= 2;
    if (!graph.IsGoal(vertex)) ways *= std::max(1.0, ways_into(vertex) - 1);
  }
  return ways;
}

}  // namespace

Estimate EstimateCount(const Graph& graph, const Sampling& sampling, Budget& budget) {
  if (sampling.is_guided && !graph.IsGoal(kStart)) {
    const GuidedSampler sampler(graph, sampling.most_moves, budget);
    return Average(sampler, sampling.samples, sampling.seed,
                   AffordableWorkers(budget, sampler.BytesPerThread()), budget);
  }
  // It copies a bit for each state with each path that it follows.
  const size_t population = std::clamp<size_t>((size_t{1} << 22) / graph.size(), 8, 256);
  return Average(BlindSampler{graph, sampling.most_moves, population, 1024, budget},
                 sampling.samples, sampling.seed, AffordableWorkers(budget), budget);
}

double GuessCount(const Graph& graph, int32_t most_moves, Budget& budget) {
  const BigCount count = Average(BlindSampler{graph, most_moves, 16, 32, budget}, /*samples=*/4,
                                 /*seed=*/1, /*workers=*/1, budget)
                             .count;
  return count < kLargestGuess ? count.get_d() + 1 : kLargestGuess;
}

double CountOutwardPaths(const Graph& graph, Budget& budget) {
  Vector<double> paths(graph.size(), 0, &budget);
  paths[kStart] = 1;
  double total = 0;
  Meter meter(budget);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick()) {
    const double here = std::min(paths[vertex], kLargestGuess);
    if (graph.IsGoal(vertex)) total = std::min(total + here, kLargestGuess);
    for (const Vertex next : graph.successors[vertex])
      paths[next] += graph.from_start[next] > graph.from_start[vertex] ? here : 0;
  }
  return total;
}

bool HasPlainlyFewerSolutions(const Graph& graph, int32_t most_moves, double limit,
                              Budget& budget) {
  return BoundByMoves(graph, most_moves, limit, budget) < limit ||
         BoundByPredecessors(graph, limit, budget) < limit;
}

}  // namespace decant
