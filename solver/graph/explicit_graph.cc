#include "graph/explicit_graph.h"

#include "absl/numeric/int128.h"
#include "base/failure.h"
#include "fmt/format.h"
#include "state/space.h"

namespace decant {

ExplicitGraph BuildExplicitGraph(const Model& model, size_t most_states, Budget& budget) {
  ExplicitGraph graph{model.start.size(), Vector<int64_t>(&budget), Vector<int64_t>(&budget),
                      Vector<ExplicitGraph::Edge>(&budget)};
  const Space<absl::uint128> space(model);
  HashMap<absl::uint128, uint32_t> numbers(&budget);
  const auto number = [&](const State& state, int64_t depth) {
    MakeRoom(numbers, 1, budget);
    const auto [entry, is_new] = numbers.try_emplace(space.Pack(state), graph.size());
    if (!is_new) return entry->second;
    if (graph.size() == most_states)
      throw BadInput(fmt::format("the graph has more states than the limit of {}", most_states));
    graph.amounts.insert(graph.amounts.end(), state.begin(), state.end());
    graph.depths.push_back(depth);
    return entry->second;
  };
  number(model.start, 0);
  Meter meter(budget);
  for (uint32_t from = 0; from < graph.size(); ++from, meter.Expanded()) {
    meter.Tick(model.goal.alternatives().size() + model.forbid.size() * model.jugs());
    const State state = graph.StateAt(from);
    if (MeetsGoal(model, state) || graph.depths[from] == model.max_moves) continue;
    ForEachMove(model, state, [&](const State& next, const Move& move) {
      graph.edges.push_back(
          {from, number(next, graph.depths[from] + 1), model.pricing.EffortOf(move).cost});
    });
  }
  return graph;
}

}  // namespace decant
