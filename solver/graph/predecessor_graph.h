// The predecessor graph is the heart of listing and counting. It is an absl::flat_hash_map from
// each packed state to the list of every move into it, not only those on shortest paths. Goal
// states are not expanded. Walking those lists back from the goals finds the states that lie on a
// solution, which are then numbered into the compact form of graph.h.
#pragma once

#include <cstdint>
#include <functional>

#include "graph/graph.h"
#include "model/relabeling.h"
#include "state/space.h"

namespace decant {

enum class Traversal {
  kBreadthFirst,
  kDepthFirst,
  kShortestOnly,  // Keeps just the moves from each layer to the next, up to the first goal.
};

// False only for a state from which no goal is within this many moves.
template <class Key>
using StateFilter = std::function<bool(Key, int64_t)>;

// The solutions within the space's bound on moves. The filter, if any, only saves work.
template <class Key>
Graph BuildGraph(const Space<Key>& space, const Relabeling& puzzle, Traversal traversal,
                 StateFilter<Key> filter, Budget& budget);

// Each reachable state's fewest moves, from a graph that is built depth first. It sets
// `farthest`, unless that is null, to a state that needs the most.
Vector<int32_t> DistancesByDepthFirst(const Model& model, State* farthest, Budget& budget);

// The whole predecessor graph, dead ends included, for pictures, exports and checks.
struct ExplicitGraph {
  struct Edge {
    uint32_t from;
    uint32_t to;
    int64_t cost;
  };

  State StateAt(size_t index) const {
    const auto first = amounts.begin() + static_cast<ptrdiff_t>(index * jugs);
    return {first, first + static_cast<ptrdiff_t>(jugs)};
  }
  size_t size() const { return depths.size(); }

  size_t jugs;
  Vector<int64_t> amounts;  // Breadth first, from the start.
  Vector<int32_t> depths;
  Vector<Edge> edges;  // By source, in move order. Goals have none, nor do states at max_moves.
};

// Throws BadInput for more than `most_states`.
ExplicitGraph BuildExplicitGraph(const Model& model, size_t most_states, Budget& budget);

}  // namespace decant
