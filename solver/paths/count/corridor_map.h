// A graph seen as a few hubs joined by corridors.
//
// Three jugs that only pour, or two with a tap, have at most six states with two jugs empty or
// full. Those are the hubs. Any other state can be entered only from its two neighbours in a chain,
// or from the start. So a path enters a chain at an end, goes some way along it, and leaves for a
// hub or a goal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/graph.h"

namespace decant {

struct CorridorMap {
  // Where a path goes next: a hub's number, or this for any goal.
  static constexpr int kGoal = -1;

  // The ways from one end of a corridor to one target.
  struct Exits {
    int target;
    Vector<uint32_t> depths;  // How many of the corridor's states each uses; ascending.
  };

  struct Entrance {
    Vertex first;  // The corridor's state at this end.
    int corridor;
    uint32_t corridor_length;
    std::vector<Exits> exits;
  };

  struct Hub {
    Vertex vertex = kStart;
    std::vector<int> targets;    // One move away.
    std::vector<int> entrances;  // Likewise.
  };

  std::vector<Hub> hubs;  // The start is the first.
  std::vector<Entrance> entrances;
  int corridors = 0;
};

// Nothing if the graph has too many hubs.
std::optional<CorridorMap> MapCorridors(const Graph& graph, Budget& budget);

}  // namespace decant
