#include "api/engine.h"
#include "base/failure.h"
#include "schedule/graph_source.h"
#include "schedule/run_strategy.h"

namespace decant {

void RunCount(const Model& model, const Strategy& strategy, const CountOptions& options,
              Budget& budget, CountResult& result) {
  result.stats.strategy = strategy.name;
  if (options.estimate && (options.by_length || options.shard || !strategy.IsAuto())) {
    throw BadInput("estimate: it cannot be combined with by-length, a shard or a strategy");
  }
  if (options.samples < 2) throw BadInput("samples: a standard error needs at least 2");
  const std::optional<Graph> graph =
      GraphSource(model, strategy, options, options.optimal, options.shard, budget, result).Whole();
  const Prefixes whole = Prefixes::Whole(budget);
  std::string& picked = result.stats.strategy;
  if (graph && options.estimate) {
    const Estimate estimate =
        RunEstimate({*graph, whole, /*by_length=*/false, budget}, options, picked);
    result.count = estimate.count.get_str();
    result.standard_error = estimate.standard_error.get_str();
    result.reliable = estimate.is_reliable;
    return;
  }
  const Counts counts = graph ? RunCounting(strategy, {*graph, whole, options.by_length, budget},
                                            options.shard, picked)
                              : Counts(budget);
  if (options.by_length) result.by_length = counts.LengthsInDecimal(budget);
  result.count = counts.total.get_str();
  result.exact = true;
  result.has_lengths = options.by_length;
}

CountResult Count(const Puzzle& puzzle, const CountOptions& options) {
  CountResult result;
  Guard(options, result, [&](Budget& budget) {
    CountOptions chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kCount, chosen);
    RunCount(ModelFor(budget, puzzle), strategy, chosen, budget, result);
  });
  if (result.status == Status::kLimit && result.reason != "interrupted" && !options.estimate) {
    result.message += "; try --estimate";
  }
  return result;
}

}  // namespace decant
