// The messages of belief propagation (beliefs.h), and the vector loops over them, in Highway.
//
// The messages of several paths are kept side by side, in lanes, so that one instruction updates
// many. Only the four basic operations are used, which round alike on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "paths/estimate/links.h"

namespace decant {

inline constexpr int kLanes = 32;
using LaneSet = uint32_t;
template <class Number>
using ByLane = std::array<Number, kLanes>;

// A forced arc would have an infinite message. A float can still tell a sum from its largest term
// within these bounds.
inline constexpr float kLeastMessage = 1e-5F;
inline constexpr float kMostMessage = 1e5F;

// mantissa * 2^exponent, for numbers beyond the range of a double.
struct Magnitude {
  double mantissa = 0;
  int exponent = 0;
};

// What a vertex has been told about the arc into it, and the arc out of it, along one link. A
// message is 0 where there is no such arc.
struct alignas(64) Inbox {
  ByLane<float> from_tail;
  ByLane<float> from_head;
};

struct Messages {
  LaneSet LanesWith(Vertex vertex) const { return free[vertex] | is_end[vertex]; }

  Links links;
  Vector<Inbox> inboxes;
  Vector<LaneSet> free;  // For each vertex, the lanes whose paths may still use it.
  Vector<LaneSet> is_end;
  ByLane<float> weight_if_unused;
};

struct MessageKernels {
  // Updates every message twice.
  void (*sweep)(Messages& messages);
  ByLane<Magnitude> (*guess_ways_to_finish)(const Messages& messages);
};

// The fastest that this processor has, and those that any has. Both give the same bits.
MessageKernels FastestMessageKernels();
MessageKernels BaselineMessageKernels();

}  // namespace decant
