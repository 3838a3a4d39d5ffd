// The states one move after or before a state, less those that flows.h shows to be repeats.
#pragma once

#include <algorithm>
#include <cstdint>

#include "state/flows.h"
#include "state/space.h"

namespace decant {

template <class Key>
class Neighbours {
 public:
  explicit Neighbours(const Space<Key>& space) : space_(space), flows_(space.model()) {}

  // Writes up to MostMovesFromAState() keys, and returns their end.
  Key* WriteSuccessors(Key key, JugSet changed, Key* out) const {
    const Gauges gauges = space_.Measure(key);
    Key* const first = out;
    flows_.ForEach<Direction::kForward>(gauges, changed, [&](const Flow& flow) {
      *out++ = space_.After(key, flow, gauges.AmountOf(flow));
    });
    return space_.RemoveForbidden(first, out);
  }

  // Calls visit(first, step, count) for the predecessors first, first + step, and so on, forbidden
  // ones included. Every state but the start has a jug empty or full, so only such are given: one
  // for each move, or a whole run of them where a third jug is already at a bound.
  template <class Visit>
  void ForEachPredecessorRun(Key key, JugSet changed, const Visit& visit) const {
    const Gauges gauges = space_.Measure(key);
    flows_.ForEach<Direction::kBackward>(gauges, changed, [&](const Flow& flow) {
      const int64_t most = gauges.MostUndone(flow);
      const int64_t least = ((gauges.empty | gauges.full) & ~flow.jugs()) != 0 ? 1 : most;
      const Key step = space_.unit(flow.from) - space_.unit(flow.to);
      visit(key + Space<Key>::Times(least, step), step, most - least + 1);
    });
  }

 private:
  const Space<Key>& space_;
  Flows flows_;
};

}  // namespace decant
