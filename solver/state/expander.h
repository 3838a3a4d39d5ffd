// The states one move after or before a state, less those that flows.h or symmetry.h show to be
// repeats.
#pragma once

#include <utility>

#include "state/flows.h"
#include "state/space.h"
#include "state/symmetry.h"

namespace decant {

template <class Key>
class Expander {
 public:
  // With equal jugs, it takes and gives only sorted states.
  explicit Expander(const Space<Key>& space, JugSets equal_jugs = {})
      : space_(space),
        flows_(space.model()),
        symmetry_(space, std::move(equal_jugs)),
        never_full_(space.model().may_overflow ? space.model().vessels : 0) {}

  const Space<Key>& space() const { return space_; }
  const Symmetry<Key>& symmetry() const { return symmetry_; }

  // For `changed` below. Sorting moves amounts among jugs, so then no flow is skipped by it.
  JugSet Changed(Key before, Key after) const {
    return symmetry_.IsTrivial() ? space_.ChangedJugs(before, after) : 0;
  }

  // Calls visit(other, move) for the successors or the predecessors, forbidden ones included.
  template <Direction kDirection, class Visit>
  void ForEach(Key key, JugSet changed, const Visit& visit) const {
    const Gauges gauges = space_.Measure(key);
    if (!symmetry_.IsTrivial()) return ForEachSorted<kDirection>(key, gauges, visit);
    flows_.ForEach<kDirection>(gauges, changed, [&](const Flow& flow) {
      const auto [least, most] = Amounts<kDirection>(gauges, flow);
      const Key step = space_.After(0, Along<kDirection>(flow), 1);
      Key other = key + Space<Key>::Times(least, step);
      for (int64_t amount = least; amount <= most; ++amount, other += step)
        visit(other, Move{flow.from, flow.to, amount});
    });
  }

  // How many states ForEach would give with no equal jugs, in time that does not depend on it.
  template <Direction kDirection>
  uint64_t Count(Key key, JugSet changed) const {
    const Gauges gauges = space_.Measure(key);
    uint64_t count = 0;
    flows_.ForEach<kDirection>(gauges, changed, [&](const Flow& flow) {
      const auto [least, most] = Amounts<kDirection>(gauges, flow);
      count += most - least + 1;
    });
    return count;
  }

 private:
  template <Direction kDirection>
  static Flow Along(Flow flow) {
    return kDirection == Direction::kForward ? flow : Flow{flow.to, flow.from};
  }

  // What a move may have shifted. Every state but the start has a jug empty or full, so only such
  // predecessors count: one for each flow, or a whole run where a third jug is at a bound.
  template <Direction kDirection>
  std::pair<int64_t, int64_t> Amounts(const Gauges& gauges, Flow flow) const {
    const int64_t most = gauges.AmountOf(Along<kDirection>(flow));
    const bool is_run =
        kDirection == Direction::kBackward && ((gauges.empty | gauges.full) & ~flow.jugs()) != 0;
    // Before a vessel was emptied it was not full, so then some other jug was at a bound.
    if (kDirection == Direction::kBackward && !is_run && flow.to == kOutside &&
        (never_full_ & Only(flow.from)) != 0)
      return {1, 0};
    return {is_run ? 1 : most, most};
  }

  template <Direction kDirection, class Visit>
  [[gnu::noinline]] void ForEachSorted(Key key, const Gauges& gauges, const Visit& visit) const {
    BySide<JugSet> after{};
    const JugSet repeats = symmetry_.Repeats(gauges, after);
    flows_.ForEach<kDirection>(gauges, 0, [&](const Flow& flow) {
      if ((repeats & Only(flow.from)) != 0) return;
      if ((repeats & Only(flow.to)) != 0 && after[flow.to] != Only(flow.from)) return;
      const auto [least, most] = Amounts<kDirection>(gauges, flow);
      for (int64_t amount = least; amount <= most; ++amount)
        visit(symmetry_.SortedAfter(key, gauges, Along<kDirection>(flow), amount),
              Move{flow.from, flow.to, amount});
    });
  }

  const Space<Key>& space_;
  Flows flows_;
  Symmetry<Key> symmetry_;
  JugSet never_full_;
};

}  // namespace decant
