#include <cstring>
#include <iterator>

#include "api/engine.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "paths/list/listers.h"
#include "paths/pick/picker.h"
#include "schedule/graph_source.h"
#include "schedule/run_strategy.h"

namespace decant {
namespace {

// How solutions are spelled and where they go. With no spelling they are only tallied.
struct Delivery {
  Labels::Spelling spell;
  Output::Writer write;
  bool one_by_one = false;
};

void SpellAsText(const Graph& graph, Vertex vertex, std::string& label) {
  fmt::format_to(std::back_inserter(label), "{}{}", fmt::join(graph.AmountsOf(vertex), ","),
                 graph.IsGoal(vertex) ? "\n" : " -> ");
}

void SpellAsJson(const Graph& graph, Vertex vertex, std::string& label) {
  fmt::format_to(std::back_inserter(label), "{}[{}]{}", vertex == kStart ? R"({"states":[)" : "",
                 fmt::join(graph.AmountsOf(vertex), ","), graph.IsGoal(vertex) ? "]}\n" : ",");
}

void SpellAsAmounts(const Graph& graph, Vertex vertex, std::string& label) {
  const State state(graph.AmountsOf(vertex).begin(), graph.AmountsOf(vertex).end());
  label.resize(state.size() * sizeof(int64_t));
  std::memcpy(label.data(), state.data(), label.size());
}

BigCount SkipOf(const ListOptions& options) {
  if (options.skip.find_first_not_of("0123456789") != std::string::npos)
    throw BadInput(fmt::format("skip: {} is not a whole number", Quote(options.skip)));
  return options.skip.empty() ? BigCount(0) : BigCount(options.skip, /*base=*/10);
}

Picks PicksOf(const ListOptions& options) {
  // Optimal solutions all have the same number of moves.
  Picks picks{SkipOf(options), options.longest && !options.optimal, options.sample, options.seed};
  const bool skips = !options.skip.empty();
  if (options.shard && (skips || options.longest || options.sample)) {
    throw BadInput(
        "shard: it cannot be combined with skip, longest or sample, which refer to the whole list");
  }
  if (skips && options.sample)
    throw BadInput("skip: it cannot be combined with sample; use another seed for other solutions");
  if (skips && options.order == Order::kAny)
    throw BadInput("skip: it needs the default order, because the order \"any\" is not fixed");
  return picks;
}

void Deliver(const Model& model, const Strategy& strategy, const ListOptions& options,
             const Delivery& delivery, Budget& budget, ListResult& result) {
  result.stats.strategy = strategy.name;
  Picks picks = PicksOf(options);
  GraphSource source(model, strategy, options, options.optimal, options.shard, budget, result);
  Output output(delivery.write, delivery.one_by_one, options.limit, result);
  const bool only_tally = !delivery.spell && !options.limit;
  // With a limit, the shortest solutions are also the quickest to find and write.
  const Order order = only_tally ? Order::kAny : options.limit ? Order::kShortest : options.order;
  bool reaches_the_end = true;
  const auto list = [&](const Graph& graph, int32_t fewest_moves) {
    const Prefixes roots =
        options.shard ? PrefixesOfShard(graph, *options.shard, budget) : Prefixes::Whole(budget);
    std::optional<Labels> labels;
    if (delivery.spell) labels.emplace(graph, delivery.spell, budget);
    output.set_labels(labels ? &*labels : nullptr);
    reaches_the_end = RunListing(strategy, {graph, roots, order, output, budget, fewest_moves},
                                 picks, result.stats.strategy);
  };
  try {
    // Rounds give the first solutions sooner, which matters only if they are written at once.
    if (!only_tally && !options.shard && !picks.NeedsTheWholeCount()) {
      source.InRounds(list);
    } else if (const std::optional<Graph> graph = source.Whole()) {
      list(*graph, 0);
    }
    result.complete = reaches_the_end;
  } catch (const ListingStopped&) {
    // The caller asked for it, so the status stands, and the list is incomplete.
  }
}

// Tells the user of a list that was cut short what its solutions are good for.
void AdviseOnTheRest(const ListOptions& options, bool is_written, ListResult& result) {
  const bool gave_up = result.status == Status::kLimit;
  if (result.complete || result.count == 0 || (!gave_up && result.status != Status::kSolved))
    return;
  std::string advice;
  if (options.sample) {
    if (gave_up) advice = "the solutions so far are not a uniform sample";
  } else if (!options.shard && options.order == Order::kShortest && (is_written || options.limit)) {
    advice = fmt::format("to continue, run it again with --skip {}",
                         BigCount(SkipOf(options) + result.count).get_str());
  }
  if (!advice.empty()) result.message += (gave_up ? "; " : "") + advice;
}

}  // namespace

void RunList(const Model& model, const Strategy& strategy, const ListOptions& options,
             const SolutionVisitor& visit, Budget& budget, ListResult& result) {
  if (!visit) return Deliver(model, strategy, options, {}, budget, result);
  std::vector<State> states;
  const auto unpack = [&](std::string_view bytes) {
    const size_t state_bytes = model.jugs() * sizeof(int64_t);
    const size_t size = bytes.size() / state_bytes;
    if (states.size() < size) states.resize(size, model.start);
    for (size_t index = 0; index < size; ++index) {
      std::memcpy(states[index].data(), &bytes[index * state_bytes], state_bytes);
    }
    budget.Check();
    return visit(std::span(states).first(size));
  };
  Deliver(model, strategy, options, {SpellAsAmounts, unpack, /*one_by_one=*/true}, budget, result);
}

ListResult List(const Puzzle& puzzle, const ListOptions& options, const SolutionVisitor& visit) {
  ListResult result;
  Guard(options, result, [&](Budget& budget) {
    ListOptions chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kAll, chosen);
    RunList(ModelFor(budget, puzzle), strategy, chosen, visit, budget, result);
  });
  AdviseOnTheRest(options, visit != nullptr, result);
  return result;
}

ListResult ListLines(const Puzzle& puzzle, const ListOptions& options, LineFormat format,
                     const std::function<bool(std::string_view)>& write) {
  ListResult result;
  Guard(options, result, [&](Budget& budget) {
    ListOptions chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kAll, chosen);
    Deliver(ModelFor(budget, puzzle), strategy, chosen,
            {format == LineFormat::kText ? SpellAsText : SpellAsJson, write}, budget, result);
  });
  AdviseOnTheRest(options, /*is_written=*/true, result);
  return result;
}

}  // namespace decant
