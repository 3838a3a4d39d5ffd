#include "paths/count/subset_plan.h"

#include <algorithm>
#include <bit>

namespace decant {

SubsetPlan::SubsetPlan(const Graph& graph, const Pieces& pieces, uint32_t subset)
    : position(graph.size(), -1), most_visits(static_cast<int>(pieces.pivots.size())) {
  std::vector<Vertex> order = InnerVertices(graph);
  std::erase_if(order,
                [&](Vertex vertex) { return std::ranges::count(pieces.pivots, vertex) > 0; });
  std::ranges::stable_sort(order, std::greater(),
                           [&](Vertex vertex) { return graph.predecessors[vertex].size(); });
  // The first low vertices are summed in the shortest runs, where each predecessor costs the most.
  std::reverse(order.begin(), order.begin() + std::min<int64_t>(kLowVertices, std::ssize(order)));
  const auto linked = [&](Vertex a, Vertex b) {
    return std::ranges::count(graph.successors[a], b) + std::ranges::count(graph.successors[b], a) >
           0;
  };
  // Lane vertices with no moves between them take one round of work instead of three.
  for (int lane = 1; lane < std::min<int64_t>(kLaneVertices, std::ssize(order)); ++lane) {
    const auto slot = order.begin() + lane;
    const auto apart = std::find_if(slot, order.end(), [&](Vertex vertex) {
      return std::none_of(order.begin(), slot, [&](Vertex other) { return linked(vertex, other); });
    });
    if (apart == order.end()) {
      lanes_are_linked = true;
    } else {
      std::iter_swap(slot, apart);
    }
  }

  size = std::max(kLowVertices, static_cast<int>(order.size()));
  layers = size - kLowVertices + most_visits;
  for (size_t index = 0; index < order.size(); ++index)
    position[order[index]] = static_cast<int>(index);
  for (int pivot = 0; pivot < most_visits; ++pivot) {
    if (((subset >> pivot) & 1) == 0) continue;
    order.push_back(pieces.pivots[pivot]);
    pivots |= uint64_t{1} << size;
    position[order.back()] = size++;
  }
  predecessors.resize(size);
  for (const Vertex vertex : order) {
    const uint64_t bit = uint64_t{1} << position[vertex];
    size_t moves_to_goals = 0;
    for (const Vertex next : graph.successors[vertex]) {
      if (graph.IsGoal(next)) {
        if (moves_to_goals == by_moves_to_goals.size()) by_moves_to_goals.push_back(0);
        by_moves_to_goals[moves_to_goals++] |= bit;
        next_to_goals |= bit;
      } else if (position[next] >= 0) {
        predecessors[position[next]] |= bit;
      }
    }
  }
}

uint64_t SubsetPlan::VerticesThatCanFinish(uint64_t used) const {
  if (VisitsOf(used) == most_visits) used |= pivots;
  uint64_t reached = next_to_goals & ~used;
  for (uint64_t waiting = reached; waiting != 0;) {
    const uint64_t fresh = predecessors[std::countr_zero(waiting)] & ~used & ~reached;
    waiting = (waiting & (waiting - 1)) | fresh;
    reached |= fresh;
  }
  return reached;
}

}  // namespace decant
