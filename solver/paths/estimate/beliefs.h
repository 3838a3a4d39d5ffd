// Belief propagation: a guess at how many ways are left to finish a path, and at how they divide
// among its next moves. The idea is that of Marinari and Semerjian, "On the number of circuits in
// random graphs" (2006).
//
// Join the goals into one vertex. In a solution every other vertex is either unused, or has one arc
// in and one arc out that do not lead to the same neighbour. Sets of arcs with that property
// include stray cycles, but the property is local, so passing messages along the arcs can count
// them roughly. Each arc has two messages, which say how much more its tail and its head favour
// using it than leaving it out.
//
// The beliefs of several paths are kept side by side, in lanes, so that one instruction updates
// many. Only the four basic operations are used, which round alike on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "graph/graph.h"

namespace decant {

inline constexpr int kLanes = 32;
using LaneSet = uint32_t;
template <class Number>
using ByLane = std::array<Number, kLanes>;

// The graph with its goals joined, and with a link at each end of every pair of neighbours.
struct Links {
  struct Link {
    Vertex neighbour;
    uint32_t twin;  // The link at the other end.
    bool leads_out;
    bool leads_in;
  };

  Links(const Graph& graph, Budget& budget);

  std::span<const Link> operator[](Vertex vertex) const {
    return {links.data() + offsets[vertex], links.data() + offsets[vertex + 1]};
  }

  Vertex goal;  // One past the graph's vertices. The graph's own goals have no links.
  Vector<uint32_t> offsets;
  Vector<Link> links;
};

// mantissa * 2^exponent, for numbers beyond the range of a double.
struct Magnitude {
  double mantissa = 0;
  int exponent = 0;
};

class Beliefs {
 public:
  // Every lane's path is at the start.
  Beliefs(const Links& links, Budget& budget);

  static size_t BytesFor(const Links& links);

  void CopyFrom(const Beliefs& other);
  // Each lane takes the beliefs that its parent had.
  void Inherit(const ByLane<int>& parents);

  // Below 1, each vertex of a path multiplies its weight by this, which favours short paths.
  void set_discounts(const ByLane<float>& discounts);

  // Updates every message twice.
  void Sweep();

  Vertex EndOf(int lane) const { return ends_[lane]; }
  bool IsFree(int lane, Vertex vertex) const { return (free_[vertex] >> lane & 1) != 0; }
  // In proportion to the ways to finish that begin with this move.
  float Favour(int lane, Vertex next) const;
  // A path is ended by moving it to the goal.
  void Extend(int lane, Vertex next);
  // Drops the vertices that no longer lie between a path's end and the goal.
  void DropUnreachable();

  ByLane<Magnitude> GuessWaysToFinish() const;

 private:
  // What a vertex has been told about the arc into it, and the arc out of it, along one link. A
  // message is 0 where there is no such arc.
  struct alignas(32) Inbox {
    ByLane<float> from_tail;
    ByLane<float> from_head;
  };
  struct Sums;

  Sums SumsAt(Vertex vertex) const;
  void Update(Vertex vertex);
  void Silence(Vertex vertex, LaneSet lanes);
  void Flood(bool goes_forward);

  const Links& links_;
  Budget& budget_;
  Vector<Inbox> inboxes_;  // For each link.
  Vector<LaneSet> free_;   // For each vertex, the lanes whose paths may still use it.
  Vector<LaneSet> is_end_;
  ByLane<Vertex> ends_{};
  ByLane<float> weight_if_unused_{};

  // Scratch for Flood.
  Vector<LaneSet> reached_;
  Vector<LaneSet> to_spread_;
};

}  // namespace decant
