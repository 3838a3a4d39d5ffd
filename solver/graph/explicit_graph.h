// Every state that a search for a goal could meet, with its moves, for callers that want the plain
// graph and not speed.
#pragma once

#include <cstdint>
#include <optional>

#include "model/model.h"
#include "runtime/tables.h"

namespace decant {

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
  Vector<int64_t> depths;
  Vector<Edge> edges;  // By source, in move order. Goals have none, nor do states at max_moves.
};

// Throws BadInput for more than `most_states`.
ExplicitGraph BuildExplicitGraph(const Model& model, size_t most_states, Budget& budget);

}  // namespace decant
