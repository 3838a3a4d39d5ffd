// Belief propagation: a guess at how many ways are left to finish a path, and at how they divide
// among its next moves. The idea is that of Marinari and Semerjian, "On the number of circuits in
// random graphs" (2006).
//
// Join the goals into one vertex. In a solution every other vertex is either unused, or has one arc
// in and one arc out that do not lead to the same neighbour. Sets of arcs with that property
// include stray cycles, but the property is local, so passing messages along the arcs can count
// them roughly. Each arc has two messages, which say how much more its tail and its head favour
// using it than leaving it out.
#pragma once

#include "paths/estimate/messages.h"

namespace decant {

// Of kLanes paths, each in a lane.
class Beliefs {
 public:
  // Every lane's path is at the start.
  Beliefs(const Graph& graph, Budget& budget, MessageKernels kernels = FastestMessageKernels());
  Beliefs(const Beliefs& other, Budget& budget);

  size_t bytes() const { return links().size() * (sizeof(Inbox) + sizeof(Link)); }
  // Those of a vertex that no lane can use any more may be gone.
  const Links& links() const { return messages_.links; }

  // Each lane takes the beliefs that its parent had.
  void Inherit(const ByLane<int>& parents);

  // Below 1, each vertex of a path multiplies its weight by this, which favours short paths.
  void set_discounts(const ByLane<float>& discounts);

  // Updates every message twice.
  void Sweep();

  Vertex EndOf(int lane) const { return ends_[lane]; }
  bool IsFree(int lane, Vertex vertex) const { return (messages_.free[vertex] >> lane & 1) != 0; }
  // In proportion to the ways to finish that begin with this move.
  float Favour(int lane, Vertex next) const;
  // A path is ended by moving it to the goal.
  void Extend(int lane, Vertex next);
  // Drops the vertices that no longer lie between a path's end and the goal.
  void DropUnreachable();

  ByLane<Magnitude> GuessWaysToFinish() const { return kernels_.guess_ways_to_finish(messages_); }

 private:
  void Silence(Vertex vertex, LaneSet lanes);
  void Flood(bool goes_forward);

  Budget& budget_;
  const MessageKernels kernels_;
  Messages messages_;
  ByLane<Vertex> ends_{};

  // Scratch for Flood.
  Vector<LaneSet> reached_{&budget_};
  Vector<LaneSet> to_spread_{&budget_};
};

}  // namespace decant
