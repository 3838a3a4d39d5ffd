// Equal jugs. Where jugs can trade places, a search for one plan keeps only the states in which
// they are sorted, fullest first. That divides the space by the number of their orders.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "rules/traits.h"
#include "state/goal_states.h"
#include "state/space.h"

namespace decant {

using JugSets = std::vector<std::vector<int>>;

// The sets that are worth sorting. A search that knows every goal state can sort those too, so then
// the goal need not treat the jugs alike.
inline JugSets EqualJugs(const Model& model, bool knows_goal_states) {
  JugSets sets = InterchangeableJugs(model, /*in_goal=*/!knows_goal_states);
  // One pair halves the states, but so does the skipping of flows that sorting rules out.
  if (sets.size() == 1 && sets[0].size() == 2) sets.clear();
  return sets;
}

template <class Key>
class Symmetry {
 public:
  Symmetry(const Space<Key>& space, JugSets sets) : space_(space), sets_(std::move(sets)) {
    for (const std::vector<int>& set : sets_) {
      for (const int jug : set) set_of_[jug] = set;
    }
  }
  Symmetry(const Symmetry&) = delete;

  bool IsTrivial() const { return sets_.empty(); }

  // Whether a goal state stays one when it is sorted.
  bool KeepsTheGoal() const {
    return std::ranges::all_of(sets_, [&](const std::vector<int>& set) {
      return std::ranges::all_of(
          set, [&](int jug) { return space_.model().goal.TreatsAlike(set[0], jug); });
    });
  }

  Key Sorted(Key key) const {
    if (IsTrivial()) return key;
    Levels held = space_.Unpack(key);
    for (const std::vector<int>& set : sets_) {
      const std::vector<int> order = FullestFirst(set, key);
      for (size_t place = 0; place < set.size(); ++place)
        held[set[place]] = space_.Held(key, order[place]);
    }
    return space_.Pack(held);
  }

  // In a sorted state, the jugs that hold the same as the one before them in their set; and in
  // `after`, that one. Flows of such jugs only repeat others.
  JugSet Repeats(const Gauges& gauges, BySide<JugSet>& after) const {
    JugSet repeats = 0;
    for (const std::vector<int>& set : sets_) {
      for (size_t place = 1; place < set.size(); ++place) {
        repeats |= JugSet{gauges.water[set[place]] == gauges.water[set[place - 1]]} << set[place];
        after[set[place]] = Only(set[place - 1]);
      }
    }
    return repeats;
  }

  // Sorted(key) after a move, given a sorted key before it; but faster.
  Key SortedAfter(Key key, const Gauges& gauges, Flow flow, int64_t amount) const {
    if (flow.from != kOutside) key = Replace(key, flow.from, gauges.water[flow.from], -amount);
    if (flow.to != kOutside) key = Replace(key, flow.to, gauges.water[flow.to], amount);
    return key;
  }

  // The moves of a plan, given its states as sorted.
  std::vector<Move> MovesAlong(std::span<const Key> keys, Budget& budget) const {
    if (IsTrivial()) return space_.MovesAlong(keys, budget);
    Vector<Key> real({space_.start()}, &budget);
    Meter meter(budget);
    for (; real.size() < keys.size(); meter.Tick(space_.model().MostMovesFromAState())) {
      // Pouring 2 into 4 and 4 into 2 give the same sorted state, at different costs.
      std::optional<std::pair<int64_t, Key>> cheapest;
      space_.ForEachMove(real.back(), [&](Key next, const Move& move) {
        const int64_t cost = space_.model().pricing.EffortOf(move).cost;
        if (Sorted(next) == keys[real.size()] && (!cheapest || cost < cheapest->first))
          cheapest.emplace(cost, next);
      });
      if (!cheapest) throw OwnFault("a plan on sorted jugs has a gap");
      real.push_back(cheapest->second);
    }
    std::vector<Move> moves = space_.MovesAlong(real, budget);
    if (!space_.IsGoal(real.back())) RenameToReachAGoal(real.back(), moves, budget);
    return moves;
  }

 private:
  std::vector<int> FullestFirst(std::vector<int> set, Key key) const {
    std::ranges::stable_sort(set, std::greater(), [&](int jug) { return space_.Held(key, jug); });
    return set;
  }

  // Takes one `old` out of the jug's set, and merges `old + change` in, without a branch.
  Key Replace(Key key, int jug, int64_t old, int64_t change) const {
    const std::span<const int> set = set_of_[jug];
    if (set.empty())
      return key + Space<Key>::Times(old + change, space_.unit(jug)) -
             Space<Key>::Times(old, space_.unit(jug));
    Key sorted = key;
    int64_t carried = old + change;
    int64_t here = space_.Held(key, set[0]);
    for (size_t place = 0; place < set.size(); ++place) {
      const int64_t below = place + 1 < set.size() ? space_.Held(key, set[place + 1]) : -1;
      const int64_t kept = here > old ? here : below;
      const Key unit = space_.unit(set[place]);
      sorted += Space<Key>::Times(std::max(kept, carried), unit) - Space<Key>::Times(here, unit);
      carried = std::min(kept, carried);
      here = below;
    }
    return sorted;
  }

  // The plan ends at a goal with its equal jugs in another order. The start is the same in any
  // order.
  void RenameToReachAGoal(Key end, std::vector<Move>& moves, Budget& budget) const {
    std::optional<Key> goal;
    const Key sorted_end = Sorted(end);
    ForEachGoalState(space_.model(), budget, [&](const State& state) {
      if (!goal && Sorted(space_.Pack(state)) == sorted_end) goal = space_.Pack(state);
    });
    BySide<int> renamed{};
    std::iota(renamed.values.begin(), renamed.values.end(), kOutside);
    for (const std::vector<int>& set : sets_) {
      const std::vector<int> names = FullestFirst(set, goal.value_or(end));
      for (size_t place = 0; const int jug : FullestFirst(set, end)) renamed[jug] = names[place++];
    }
    for (Move& move : moves) move = {renamed[move.from], renamed[move.to], move.amount};
  }

  const Space<Key>& space_;
  const JugSets sets_;
  std::array<std::span<const int>, kMaxJugs> set_of_{};
};

}  // namespace decant
