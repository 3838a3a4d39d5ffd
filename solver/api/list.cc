#include <cstring>
#include <iterator>

#include "api/engine.h"
#include "api/graph_source.h"
#include "api/guard.h"
#include "api/run_strategy.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "paths/list/strategies.h"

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

void Deliver(const Model& model, const Strategy& strategy, const ListOptions& options,
             const Delivery& delivery, Budget& budget, ListResult& result) {
  result.stats.strategy = strategy.name;
  GraphSource source(model, strategy, options, options.optimal, options.shard, budget, result);
  Output output(delivery.write, delivery.one_by_one, options.limit, result);
  const bool only_tally = !delivery.spell && !options.limit;
  // A walk in any order first wanders as far as it can, and solutions cost the most out there.
  const Order order = only_tally ? Order::kAny : options.limit ? Order::kShortest : options.order;
  const auto list = [&](const Graph& graph, int32_t fewest_moves) {
    const Prefixes roots =
        options.shard ? PrefixesOfShard(graph, *options.shard, budget) : Prefixes::Whole(budget);
    std::optional<Labels> labels;
    if (delivery.spell) labels.emplace(graph, delivery.spell, budget);
    output.set_labels(labels ? &*labels : nullptr);
    RunListing(strategy, ListJob{graph, roots, order, output, budget, fewest_moves},
               result.stats.strategy);
  };
  try {
    // Shards divide one graph, and nobody waits for the first solution of a tally.
    if (!only_tally && !options.shard) {
      source.InRounds(list);
    } else if (const std::optional<Graph> graph = source.Whole()) {
      list(*graph, 0);
    }
    result.complete = true;
  } catch (const ListingStopped&) {
    // Asked for, so the status stands; the list is incomplete.
  }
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
    RunList(MakeModel(puzzle), FindStrategy(options.strategy, Job::kAll), options, visit, budget,
            result);
  });
  return result;
}

ListResult ListLines(const Puzzle& puzzle, const ListOptions& options, LineFormat format,
                     const std::function<bool(std::string_view)>& write) {
  ListResult result;
  Guard(options, result, [&](Budget& budget) {
    Deliver(MakeModel(puzzle), FindStrategy(options.strategy, Job::kAll), options,
            {format == LineFormat::kText ? SpellAsText : SpellAsJson, write}, budget, result);
  });
  return result;
}

}  // namespace decant
