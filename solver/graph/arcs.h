// The moves of a graph under construction, and the step from them to the compact Graph.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "graph/graph.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

inline constexpr uint32_t kNoArc = std::numeric_limits<uint32_t>::max();

struct Arc {
  Vertex from;
  Vertex to;
  uint32_t previous_incoming;  // The next link in the list of moves into `to`.
};

// Vertex 0 is the start. The arcs that leave a vertex are adjacent, and in move order.
struct ArcLists {
  explicit ArcLists(Budget& budget) : arcs(&budget), last_incoming(&budget), goals(&budget) {}

  Vector<Arc> arcs;
  Vector<uint32_t> last_incoming;  // For each vertex.
  Vector<Vertex> goals;
};

// Gives up before vertices or arcs outgrow their 32-bit numbers.
void CheckNumbering(size_t vertices, size_t arcs);

Graph Compact(int jugs, int64_t max_moves, const ArcLists& lists,
              const std::function<Levels(Vertex)>& amounts_of, Budget& budget);

// Each vertex's fewest moves from the start.
Vector<int32_t> DistancesFromStart(const ArcLists& lists, Budget& budget);

}  // namespace decant
