#include "graph/arcs.h"

#include <algorithm>
#include <numeric>

#include "base/failure.h"

namespace decant {
namespace {

// Finds the run of arcs that leave each vertex.
class Outgoing {
 public:
  Outgoing(const ArcLists& lists, Budget& budget)
      : arcs_(lists.arcs), first_(lists.last_incoming.size(), kNoArc, &budget) {
    Meter meter(budget);
    for (size_t arc = arcs_.size(); arc-- > 0; meter.Tick()) {
      first_[arcs_[arc].from] = static_cast<uint32_t>(arc);
    }
  }

  template <class Visit>
  void ForEach(Vertex vertex, const Visit& visit) const {
    for (size_t arc = first_[vertex]; arc < arcs_.size() && arcs_[arc].from == vertex; ++arc) {
      visit(arcs_[arc].to);
    }
  }

 private:
  const Vector<Arc>& arcs_;
  Vector<uint32_t> first_;
};

template <class ForEachNeighbour>
Vector<int32_t> Distances(size_t vertices, std::span<const Vertex> sources,
                          const ForEachNeighbour& for_each_neighbour, Budget& budget) {
  Vector<int32_t> distance(vertices, kFar, &budget);
  Vector<Vertex> queue(&budget);
  queue.reserve(vertices);
  for (const Vertex source : sources) {
    distance[source] = 0;
    queue.push_back(source);
  }
  Meter meter(budget);
  for (size_t head = 0; head < queue.size(); ++head) {
    const Vertex vertex = queue[head];
    for_each_neighbour(vertex, [&](Vertex neighbour) {
      meter.Tick();
      if (distance[neighbour] != kFar) return;
      distance[neighbour] = distance[vertex] + 1;
      queue.push_back(neighbour);
    });
  }
  return distance;
}

// Walks the predecessor lists back from the goals. No solution passes through the start again.
Vector<int32_t> DistancesToGoal(const ArcLists& lists, Budget& budget) {
  const auto for_each_predecessor = [&](Vertex vertex, const auto& visit) {
    if (vertex == kStart) return;
    for (uint32_t arc = lists.last_incoming[vertex]; arc != kNoArc;
         arc = lists.arcs[arc].previous_incoming) {
      visit(lists.arcs[arc].from);
    }
  };
  return Distances(lists.last_incoming.size(), lists.goals, for_each_predecessor, budget);
}

void AddPredecessors(Graph& graph, Meter& meter) {
  auto& offsets = graph.predecessors.offsets;
  offsets.assign(size_t{graph.size()} + 1, 0);
  for (const Vertex to : graph.successors.vertices) {
    ++offsets[to];
    meter.Tick();
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  graph.predecessors.vertices.resize(graph.successors.vertices.size());
  for (Vertex from = graph.size(); from-- > 0; meter.Tick()) {
    for (const Vertex to : graph.successors[from])
      graph.predecessors.vertices[--offsets[to]] = from;
  }
}

}  // namespace

void CheckNumbering(size_t vertices, size_t arcs) {
  constexpr size_t kMargin = 1024;  // More than one state's moves.
  if (vertices < kFar - kMargin && arcs < kNoArc - kMargin) return;
  throw TooLarge("the graph passed a billion states or 4 billion moves");
}

Vector<int32_t> DistancesFromStart(const ArcLists& lists, Budget& budget) {
  const Outgoing outgoing(lists, budget);
  return Distances(
      lists.last_incoming.size(), std::span(&kStart, 1),
      [&](Vertex vertex, const auto& visit) { outgoing.ForEach(vertex, visit); }, budget);
}

Graph Compact(int jugs, int64_t max_moves, const ArcLists& lists,
              const std::function<Levels(Vertex)>& amounts_of, Budget& budget) {
  Graph graph(budget);
  graph.jugs = jugs;
  graph.states_searched = lists.last_incoming.size();
  if (lists.goals.empty()) return graph;
  const Vector<int32_t> to_goal = DistancesToGoal(lists, budget);
  const int64_t bound = std::min<int64_t>(max_moves, kFar - 1);
  if (to_goal[kStart] > bound) return graph;

  const Outgoing outgoing(lists, budget);
  const auto most = static_cast<size_t>(
      std::ranges::count_if(to_goal, [](int32_t distance) { return distance != kFar; }));
  graph.amounts.reserve(most * graph.jugs);
  graph.successors.vertices.reserve(lists.arcs.size());
  // The start keeps the number 0, which therefore also means "not yet numbered".
  Vector<Vertex> number(to_goal.size(), 0, &budget);
  Vector<Vertex> queue({kStart}, &budget);
  graph.from_start.push_back(0);
  graph.successors.offsets.push_back(0);
  Meter meter(budget);
  for (Vertex head = 0; head < queue.size(); ++head, meter.Tick()) {
    const Vertex vertex = queue[head];
    const int32_t depth = graph.from_start[head] + 1;
    outgoing.ForEach(vertex, [&](Vertex to) {
      if (to == kStart || depth + to_goal[to] > bound) return;
      if (number[to] == 0) {
        number[to] = static_cast<Vertex>(queue.size());
        queue.push_back(to);
        graph.from_start.push_back(depth);
      }
      graph.successors.vertices.push_back(number[to]);
    });
    graph.successors.offsets.push_back(static_cast<uint32_t>(graph.successors.vertices.size()));
    graph.to_goal.push_back(to_goal[vertex]);
    if (to_goal[vertex] == 0) graph.goals.push_back(head);
    const Levels held = amounts_of(vertex);
    graph.amounts.insert(graph.amounts.end(), held.begin(), held.begin() + graph.jugs);
    graph.hash.push_back(StateHash(graph.AmountsOf(head)));
  }
  AddPredecessors(graph, meter);
  graph.max_moves = static_cast<int32_t>(
      std::min(bound, static_cast<int64_t>(graph.size() - graph.goals.size())));
  return graph;
}

}  // namespace decant
