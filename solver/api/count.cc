#include <algorithm>

#include "api/engine.h"
#include "api/graph_source.h"
#include "api/guard.h"
#include "api/run_strategy.h"
#include "base/failure.h"
#include "paths/count/estimate.h"
#include "paths/count/strategies.h"

namespace decant {
namespace {

// Sampling copies a bit for each state with each path that it follows.
constexpr size_t kLargestPopulation = 256;
constexpr size_t kPopulationBits = size_t{1} << 20;
// An exact count is tried for about a tenth of a second.
constexpr double kStepsForAnExactCount = 4e6;

bool CountsInLinearTime(const Graph& graph, Budget& budget) {
  return IsAcyclic(graph, budget) || CountHubs(graph, budget).has_value();
}

Counts CountShare(const Graph& graph, const Strategy& strategy, const CountOptions& options,
                  Budget& budget, std::string& picked) {
  const auto count = [&](const Prefixes& roots) {
    if (roots.size() == 0) return Counts(budget);
    return RunCounting(strategy, {graph, roots, options.by_length, budget}, picked);
  };
  const Prefixes whole = Prefixes::Whole(budget);
  const std::optional<Shard>& shard = options.shard;
  if (!shard) return count(whole);
  // A count that takes linear time is not worth dividing, so the first shard does it all.
  if (CountsInLinearTime(graph, budget)) return shard->index == 1 ? count(whole) : Counts(budget);
  if (shard->count == 1 || !IsShardedInPieces(graph))
    return count(PrefixesOfShard(graph, *shard, budget));
  if (!strategy.delegates && strategy.count.run != CountBySubsets)
    throw Unsupported("strategy: only subsets and auto count a shard of this puzzle");
  picked = "subsets";
  return CountPieces({graph, whole, options.by_length, budget}, Pieces::OfShard(graph, *shard));
}

void FillEstimate(const Graph& graph, const CountOptions& options, Budget& budget,
                  CountResult& result) {
  Estimate estimate;
  const Prefixes whole = Prefixes::Whole(budget);
  const CountJob job{graph, whole, /*by_length=*/false, budget};
  if (const auto exact = options.shortcuts
                             ? TryCounting(job, kStepsForAnExactCount, result.stats.strategy)
                             : std::nullopt) {
    estimate.count = exact->total;
  } else {
    result.stats.strategy = "sampling";
    const size_t population =
        std::clamp<size_t>(kPopulationBits / graph.size(), 8, kLargestPopulation);
    estimate = EstimateCount(graph, {options.seed, options.samples, population}, budget);
  }
  result.count = estimate.count.get_str();
  result.standard_error = estimate.standard_error.get_str();
  result.reliable = estimate.is_reliable;
}

}  // namespace

void RunCount(const Model& model, const Strategy& strategy, const CountOptions& options,
              Budget& budget, CountResult& result) {
  result.stats.strategy = strategy.name;
  if (options.estimate && (options.by_length || options.shard || !strategy.IsAuto())) {
    throw BadInput("estimate: it cannot be combined with by-length, a shard or a strategy");
  }
  if (options.samples < 2) throw BadInput("samples: a standard error needs at least 2");
  const std::optional<Graph> graph =
      GraphSource(model, strategy, options, options.optimal, options.shard, budget, result).Whole();
  if (graph && options.estimate) return FillEstimate(*graph, options, budget, result);
  const Counts counts =
      graph ? CountShare(*graph, strategy, options, budget, result.stats.strategy) : Counts(budget);
  if (options.by_length) result.by_length = counts.LengthsInDecimal(budget);
  result.count = counts.total.get_str();
  result.exact = true;
  result.has_lengths = options.by_length;
}

CountResult Count(const Puzzle& puzzle, const CountOptions& options) {
  CountResult result;
  Guard(options, result, [&](Budget& budget) {
    RunCount(MakeModel(puzzle), FindStrategy(options.strategy, Job::kCount), options, budget,
             result);
  });
  if (result.status == Status::kLimit && result.reason != "interrupted" && !options.estimate) {
    result.message += "; try --estimate";
  }
  return result;
}

}  // namespace decant
