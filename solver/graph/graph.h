// The compact, numbered form of a puzzle's graph, on which solutions are listed and counted.
//
// It holds only the states that lie between the start and a goal within the bound on moves, so it
// is empty exactly if there is no solution. Vertex 0 is the start, and the rest are numbered
// breadth first, however the graph was built. Goals have no successors, and no move enters the
// start.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "base/digest.h"
#include "runtime/budget.h"

namespace decant {

using Vertex = uint32_t;
inline constexpr Vertex kStart = 0;

// The distance of a vertex that cannot be reached. Small enough to add a length to.
inline constexpr int32_t kFar = std::numeric_limits<int32_t>::max() / 2;

// Each vertex's neighbours, side by side.
struct Adjacency {
  explicit Adjacency(Budget& budget) : offsets(&budget), vertices(&budget) {}

  std::span<const Vertex> operator[](Vertex vertex) const {
    return {vertices.data() + offsets[vertex], vertices.data() + offsets[vertex + 1]};
  }

  Vector<uint32_t> offsets;
  Vector<Vertex> vertices;
};

struct [[nodiscard]] Graph {
  explicit Graph(Budget& budget)
      : amounts(&budget),
        hash(&budget),
        from_start(&budget),
        to_goal(&budget),
        goals(&budget),
        successors(budget),
        predecessors(budget) {}

  // The graph of a puzzle that a search has found to have no solution.
  static Graph None(uint64_t states_searched, bool cut_by_bound, Budget& budget) {
    Graph none(budget);
    none.states_searched = states_searched;
    none.cut_by_bound = cut_by_bound;
    return none;
  }

  Vertex size() const { return static_cast<Vertex>(to_goal.size()); }
  bool IsGoal(Vertex vertex) const { return to_goal[vertex] == 0; }
  std::span<const int64_t> AmountsOf(Vertex vertex) const {
    return std::span(amounts).subspan(size_t{vertex} * jugs, jugs);
  }
  uint64_t Step(Vertex from, Vertex to) const { return StepHash(hash[from], hash[to]); }

  // Whether the bound on moves can rule out a path that repeats no state.
  bool IsBounded() const { return max_moves < static_cast<int64_t>(size() - goals.size()); }

  // For a graph of the optimal solutions, which are all of one length.
  void BoundByItsShortestPath() {
    if (size() > 0) max_moves = to_goal[kStart];
  }

  int jugs = 0;
  int32_t max_moves = 0;  // The puzzle's bound, or what the number of states allows.
  Vector<int64_t> amounts;
  Vector<uint64_t> hash;
  Vector<int32_t> from_start;
  Vector<int32_t> to_goal;
  Vector<Vertex> goals;
  Adjacency successors;  // In move order.
  Adjacency predecessors;

  // For explaining an empty graph.
  uint64_t states_searched = 0;
  bool cut_by_bound = false;
};

}  // namespace decant
