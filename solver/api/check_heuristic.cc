#include <algorithm>
#include <queue>

#include "api/engine.h"
#include "base/text.h"
#include "decant/strategy.h"
#include "fmt/format.h"
#include "graph/predecessor_graph.h"

namespace decant {
namespace {

// Dijkstra's algorithm, backward from the goals. It sorts the edges by target.
Vector<int64_t> ExactCosts(const Model& model, ExplicitGraph& graph, Budget& budget) {
  using Entry = std::pair<int64_t, uint32_t>;
  std::ranges::sort(graph.edges, {},
                    [](const ExplicitGraph::Edge& edge) { return std::pair(edge.to, edge.from); });
  Vector<int64_t> costs(graph.size(), kUnbounded, &budget);
  std::priority_queue<Entry, Vector<Entry>, std::greater<>> queue(std::greater<>{},
                                                                  Vector<Entry>(&budget));
  for (uint32_t state = 0; state < graph.size(); ++state) {
    if (MeetsGoal(model, graph.StateAt(state))) queue.emplace(0, state);
  }
  for (Meter meter(budget); !queue.empty(); meter.Tick()) {
    const auto [cost, state] = queue.top();
    queue.pop();
    if (costs[state] != kUnbounded) continue;
    costs[state] = cost;
    // Not equal_range, whose result clang 14 cannot compile.
    for (auto edge = std::ranges::lower_bound(graph.edges, state, {}, &ExplicitGraph::Edge::to);
         edge != graph.edges.end() && edge->to == state; ++edge) {
      if (costs[edge->from] == kUnbounded)
        queue.emplace((Effort{cost} + Effort{edge->cost}).cost, edge->from);
    }
  }
  return costs;
}

}  // namespace

HeuristicReport CheckHeuristic(const Puzzle& puzzle, const CostEstimate& estimate,
                               const Options& options) {
  HeuristicReport report;
  Guard(options, report, [&](Budget& budget) {
    if (!estimate) throw BadInput("heuristic: none was given");
    Puzzle unbounded = puzzle;
    unbounded.max_moves.reset();
    const Model model = MakeModel(unbounded);
    ExplicitGraph graph = BuildExplicitGraph(model, UINT32_MAX, budget);
    const Vector<int64_t> exact = ExactCosts(model, graph, budget);
    Vector<int64_t> guesses(&budget);
    for (size_t state = 0; state < graph.size(); ++state, budget.Check()) {
      guesses.push_back(std::max<int64_t>(0, estimate(graph.StateAt(state))));
      if (guesses[state] <= exact[state]) continue;
      report.status = Status::kSolved;
      report.state = graph.StateAt(state);
      report.message = fmt::format("not admissible: it is {} at {}, from where a goal costs {}",
                                   guesses[state], FormatState(report.state), exact[state]);
      return;
    }
    const auto drop = std::ranges::find_if(graph.edges, [&](const ExplicitGraph::Edge& edge) {
      return guesses[edge.from] - edge.cost > guesses[edge.to];
    });
    report.status = Status::kSolved;
    report.admissible = true;
    report.consistent = drop == graph.edges.end();
    report.message =
        fmt::format("admissible and consistent on all {}", Plural(graph.size(), "state"));
    if (report.consistent) return;
    report.state = graph.StateAt(drop->from);
    report.message =
        fmt::format("not consistent: it is {} at {}, and {} at {} after a move that costs {}",
                    guesses[drop->from], FormatState(report.state), guesses[drop->to],
                    FormatState(graph.StateAt(drop->to)), drop->cost);
  });
  return report;
}

}  // namespace decant
