#include <utility>

#include "api/engine.h"
#include "api/lookout.h"
#include "base/failure.h"
#include "base/roughly.h"
#include "schedule/graph_source.h"
#include "schedule/run_strategy.h"
#include "schedule/schedules.h"

namespace decant {
namespace {

constexpr const char* kNarrowerCounts =
    "--optimal or --max-moves narrows the question, and --estimate needs no count";

// A limit may strike at any moment, so what there is to show then is noted beforehand.
void NoteWhatIsKnown(const Graph& graph, const Estimate& forecast, const CountOptions& options,
                     Vertex& states_counted, Budget& budget, CountResult& result) {
  result.estimate = Roughly(forecast.count.get_str());
  result.reliable = forecast.is_reliable;
  // A graph's short solutions need counting only once.
  if (options.shard || std::exchange(states_counted, graph.size()) == graph.size()) return;
  if (const auto shortest = CountShortSolutions(graph, forecast.count, budget)) {
    result.by_length = shortest->counts.LengthsInDecimal(budget);
    result.exact_up_to = shortest->most_moves;
  }
}

void EstimateSolutions(const Model& model, const CountOptions& options, GraphSource& source,
                       Budget& budget, CountResult& result) {
  // A space that is too large to sample well gives only "at least", and so does a small part of it.
  std::optional<Estimate> estimate;
  if (model.max_moves == kUnbounded) {
    Lookout silent(model, Options(), options.optimal, std::nullopt, "", budget);
    source.Preview([&](const Graph& graph, bool is_whole) {
      if (!is_whole) silent.Look(graph, is_whole, Care::kHasty);
    });
    if (silent.IsTooManyToVisit(silent.share()))
      estimate = {silent.share(), silent.share(), /*is_reliable=*/false};
  }
  if (!estimate) {
    const Graph* graph = source.Whole();
    if (graph == nullptr) {
      result.count = "0";
      result.exact = true;
      return;
    }
    estimate = RunEstimate({*graph, Prefixes::Whole(budget), /*by_length=*/false, budget}, options,
                           result.stats.strategy);
  }
  result.count = estimate->count.get_str();
  result.standard_error = estimate->standard_error.get_str();
  result.reliable = estimate->is_reliable;
}

void CountOrEstimate(const Model& model, const Strategy& strategy, const CountOptions& options,
                     Lookout* lookout, Budget& budget, CountResult& result) {
  result.stats.strategy = strategy.name;
  if (options.estimate && (options.by_length || options.shard || !strategy.IsAuto())) {
    throw BadInput("estimate: it cannot be combined with by-length, a shard or a strategy");
  }
  if (options.samples < 2) throw BadInput("samples: a standard error needs at least 2");
  GraphSource source(model, strategy, options, options.optimal, options.shard, budget, result);
  if (options.estimate) return EstimateSolutions(model, options, source, budget, result);

  Vertex states_counted = 0;
  // Returns whether there are too many solutions to visit.
  const auto look = [&](const Graph& graph, bool is_whole) {
    if (lookout == nullptr || (is_whole && IsCountedInLinearTime(graph, budget))) return false;
    lookout->Look(graph, is_whole, Care::kSampled, [&] {
      NoteWhatIsKnown(graph, *lookout->forecast(), options, states_counted, budget, result);
    });
    const bool has_too_many = lookout->IsTooManyToVisit(lookout->share());
    if (has_too_many && !is_whole) throw TooManyToCount();
    return has_too_many;
  };
  if (lookout != nullptr && model.max_moves == kUnbounded) source.Preview(look);
  const Graph* graph = source.Whole();
  const Counts counts = graph == nullptr
                            ? Counts(budget)
                            : RunCounting(strategy,
                                          {*graph, Prefixes::Whole(budget), options.by_length,
                                           budget, look(*graph, /*is_whole=*/true)},
                                          options.shard, result.stats.strategy);
  result.by_length.clear();
  if (options.by_length) result.by_length = counts.LengthsInDecimal(budget);
  result.count = counts.total.get_str();
  result.exact = result.reliable = true;
  result.has_lengths = options.by_length;
  result.estimate.clear();
  result.exact_up_to.reset();
}

}  // namespace

void RunCount(const Model& model, const Strategy& strategy, const CountOptions& options,
              Budget& budget, CountResult& result) {
  CountOrEstimate(model, strategy, options, nullptr, budget, result);
}

CountResult Count(const Puzzle& puzzle, const CountOptions& options) {
  CountResult result;
  Guard(options, result, [&](Budget& budget) {
    CountOptions chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kCount, chosen);
    const Model model = ModelFor(budget, puzzle);
    Lookout lookout(model, options, options.optimal, options.shard, kNarrowerCounts, budget);
    CountOrEstimate(model, strategy, chosen, &lookout, budget, result);
  });
  if (result.status == Status::kLimit && result.reason != "interrupted" && !options.estimate)
    result.message += fmt::format("; {}", kNarrowerCounts);
  return result;
}

}  // namespace decant
