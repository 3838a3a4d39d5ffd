// `layers`: in a graph without cycles no path can repeat a state, so a vertex's count is the sum of
// its predecessors'. The graph of the optimal solutions is one such.
#include <algorithm>
#include <cassert>

#include "base/failure.h"
#include "paths/count/strategies.h"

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

}  // namespace

bool IsAcyclic(const Graph& graph, Budget& budget) {
  return TopologicalOrder(graph, budget).size() == graph.size();
}

Counts CountWithoutCycles(const CountJob& job) {
  const Graph& graph = job.graph;
  const Vector<Vertex> order = TopologicalOrder(graph, job.budget);
  assert(order.size() == graph.size());

  // For each vertex, its paths by how many moves longer they are than its shortest.
  Vector<Vector<BigCount>> paths(graph.size(), &job.budget);
  const auto add = [&](Vertex vertex, size_t moves, const BigCount& count) {
    if (static_cast<int64_t>(moves) + graph.to_goal[vertex] > graph.max_moves) return;
    const size_t extra = moves - graph.from_start[vertex];
    if (paths[vertex].size() <= extra) paths[vertex].resize(extra + 1);
    paths[vertex][extra] += count;
  };
  for (size_t root = 0; root < job.roots.size(); ++root)
    add(job.roots[root].back(), MovesOf(job.roots[root]), 1);
  Counts counts(job.budget);
  Meter meter(job.budget);
  for (const Vertex vertex : order) {
    const Vector<BigCount> here = std::move(paths[vertex]);
    for (size_t extra = 0; extra < here.size(); ++extra) {
      const size_t moves = graph.from_start[vertex] + extra;
      if (graph.IsGoal(vertex)) counts.Add(moves, here[extra]);
      for (const Vertex next : graph.successors[vertex]) add(next, moves + 1, here[extra]);
      meter.Generated(graph.successors[vertex].size());
      meter.Expanded();
    }
  }
  return counts;
}

}  // namespace decant
