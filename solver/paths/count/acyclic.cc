// `layers`: in a graph without cycles no path can repeat a state, so a vertex's count is the sum of
// its successors'. The graph of the optimal solutions is one such.
#include <cassert>
#include <vector>

#include "paths/count/counters.h"

namespace decant {
namespace {

// Leaves out the vertices on or after a cycle.
Vector<Vertex> TopologicalOrder(const Graph& graph, Budget& budget) {
  Vector<uint32_t> entered(graph.size(), 0, &budget);
  Vector<Vertex> order({kStart}, &budget);
  Meter meter(budget);
  for (size_t head = 0; head < order.size(); ++head, meter.Tick()) {
    for (const Vertex next : graph.successors[order[head]]) {
      if (++entered[next] == graph.predecessors[next].size()) order.push_back(next);
    }
  }
  return order;
}

// Frees a vertex's table once all of its predecessors have used it, unless `is_kept` says not to.
Vector<CountTable> SumFromGoals(const Graph& graph, const std::vector<bool>& is_kept,
                                size_t most_words, Budget& budget) {
  const Vector<Vertex> order = TopologicalOrder(graph, budget);
  assert(order.size() == graph.size());
  Vector<CountTable> paths(&budget);
  paths.reserve(graph.size());
  while (paths.size() < graph.size()) paths.emplace_back(budget);
  Vector<uint32_t> uses(graph.size(), 0, &budget);
  Meter meter(budget);
  for (size_t index = order.size(); index-- > 0; meter.Expanded()) {
    const Vertex vertex = order[index];
    if (graph.IsGoal(vertex)) paths[vertex].Add(0, 1);
    const int32_t spare_moves = graph.max_moves - graph.from_start[vertex] - graph.to_goal[vertex];
    for (const Vertex next : graph.successors[vertex]) {
      paths[vertex].AddShifted(paths[next], graph.to_goal[next] + 1 - graph.to_goal[vertex],
                               spare_moves + 1);
      meter.Generated();
      meter.Tick(paths[next].size());
      if (++uses[next] == graph.predecessors[next].size() && !is_kept[next])
        paths[next] = CountTable(budget);
    }
    paths[vertex].Saturate(most_words);
  }
  return paths;
}

}  // namespace

bool IsAcyclic(const Graph& graph, Budget& budget) {
  return TopologicalOrder(graph, budget).size() == graph.size();
}

Vector<CountTable> CountPathsToGoals(const Graph& graph, size_t most_words, Budget& budget) {
  return SumFromGoals(graph, std::vector<bool>(graph.size(), true), most_words, budget);
}

Counts CountWithoutCycles(const CountJob& job) {
  const Graph& graph = job.graph;
  std::vector<bool> ends_a_root(graph.size());
  for (size_t root = 0; root < job.roots.size(); ++root) ends_a_root[job.roots[root].back()] = true;
  const Vector<CountTable> paths = SumFromGoals(graph, ends_a_root, SIZE_MAX, job.budget);
  CountTable by_length(job.budget);
  for (size_t root = 0; root < job.roots.size(); ++root) {
    const Vertex end = job.roots[root].back();
    by_length.AddShifted(paths[end], MovesOf(job.roots[root]) + graph.to_goal[end],
                         graph.max_moves + 1);
  }
  return Counts(std::move(by_length));
}

}  // namespace decant
