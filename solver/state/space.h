// Space<Key> packs a state into one integer, each jug in as many bits as its capacity needs, and
// makes moves on it. Searches are templates over it, dispatched once a run by WithSpace.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/numeric/int128.h"
#include "model/model.h"
#include "rules/rules.h"
#include "runtime/budget.h"

namespace decant {

template <class KeyType>
class Space {
 public:
  using Key = KeyType;

  explicit Space(const Model& model) : model_(model), jugs_(model.jugs()) {
    int shift = 0;
    for (int jug = 0; jug < jugs_; ++jug) {
      capacity_[jug] = model.capacities[jug];
      const auto width = static_cast<int>(std::bit_width(static_cast<uint64_t>(capacity_[jug])));
      // A jug of no width could otherwise sit one past the key's last bit.
      shift_[jug] = width == 0 ? 0 : shift;
      mask_[jug] = (uint64_t{1} << width) - 1;
      unit_[jug] = Key{1} << shift_[jug];
      shift += width;
    }
    for (const Pattern& pattern : model.forbid) {
      if (const auto packed = PackPattern(pattern)) forbidden_.push_back(*packed);
    }
    ForEachJug(model.may_overflow ? model.vessels : 0, [&](int jug) {
      forbidden_.push_back(
          {Key{mask_[jug]} << shift_[jug], Times(capacity_[jug], unit_[jug]), /*overflows=*/true});
    });
    if (const auto* exact = model.goal.As<PatternGoal>()) goal_ = PackPattern(exact->pattern);
  }

  const Model& model() const { return model_; }
  Key start() const { return Pack(model_.start); }

  // What one unit of water in this jug adds to a key.
  Key unit(int jug) const { return unit_[jug]; }

  template <class Amounts>
  Key Pack(const Amounts& held) const {
    Key key = 0;
    for (int jug = 0; jug < jugs_; ++jug) key += Times(held[jug], unit_[jug]);
    return key;
  }

  int64_t Held(Key key, int jug) const {
    return static_cast<int64_t>(static_cast<uint64_t>(key >> shift_[jug]) & mask_[jug]);
  }

  Levels Unpack(Key key) const {
    Levels held;  // NOLINT(*-member-init): only the puzzle's jugs are ever read.
    for (int jug = 0; jug < jugs_; ++jug) held[jug] = Held(key, jug);
    return held;
  }

  State StateOf(Key key) const {
    const Levels held = Unpack(key);
    return {held.begin(), held.begin() + jugs_};
  }

  Gauges Measure(Key key) const {
    return Gauges(capacity_, jugs_, [&](int jug) { return Held(key, jug); });
  }

  Key After(Key key, Flow flow, int64_t amount) const {
    return key + Times(amount, unit_[flow.to] - unit_[flow.from]);
  }

  JugSet ChangedJugs(Key before, Key after) const {
    JugSet changed = 0;
    for (int jug = 0; jug < jugs_; ++jug) changed |= JugSet{Held(before ^ after, jug) != 0} << jug;
    return changed;
  }

  bool IsGoal(Key key) const {
    if (goal_) return goal_->Matches(key);
    return model_.goal.As<NoGoal>() == nullptr && MeetsGoal(model_, Unpack(key));
  }

  bool IsForbidden(Key key) const {
    for (const PackedPattern& pattern : forbidden_) {
      if (!pattern.Matches(key)) continue;
      if (pattern.overflows) ThrowVesselOverflow();
      return true;
    }
    return false;
  }

  // Calls visit(next, move) for each legal move, in move order.
  template <class Visit>
  void ForEachMove(Key key, const Visit& visit) const {
    const Gauges gauges = Measure(key);
    const bool has_forbidden = !forbidden_.empty();
    model_.moves.ForEach(
        gauges.empty, gauges.full, [&](Flow flow) __attribute__((always_inline)) {
          const int64_t amount = gauges.AmountOf(flow);
          const Key next = After(key, flow, amount);
          if (!has_forbidden || !IsForbidden(next)) visit(next, Move{flow.from, flow.to, amount});
        });
  }

  Key* RemoveForbidden(Key* begin, Key* end) const {
    return forbidden_.empty()
               ? end
               : std::remove_if(begin, end, [&](Key key) { return IsForbidden(key); });
  }

  // The moves along states that are each one move apart.
  std::vector<Move> MovesAlong(std::span<const Key> keys, Budget& budget) const {
    budget.Require(static_cast<double>(keys.size() * sizeof(Move)));
    Meter meter(budget);
    std::vector<Move> moves;
    moves.reserve(keys.size());
    for (size_t step = 1; step < keys.size(); ++step, meter.Tick()) {
      ForEachMove(keys[step - 1], [&](Key next, const Move& move) {
        if (next == keys[step]) moves.push_back(move);
      });
    }
    assert(moves.size() + 1 == keys.size());
    return moves;
  }

  static Key Times(int64_t amount, Key step) { return Key{static_cast<uint64_t>(amount)} * step; }

 private:
  struct PackedPattern {
    Key mask = 0;
    Key value = 0;
    bool overflows = false;  // See Rules::may_overflow.
    bool Matches(Key key) const { return (key & mask) == value; }
  };

  // Nothing if it asks more of a jug than the jug can hold.
  std::optional<PackedPattern> PackPattern(const Pattern& pattern) const {
    PackedPattern packed;
    for (int jug = 0; jug < jugs_; ++jug) {
      if (pattern[jug] == kAnyAmount) continue;
      if (pattern[jug] > capacity_[jug]) return std::nullopt;
      packed.mask |= Key{mask_[jug]} << shift_[jug];
      packed.value |= Times(pattern[jug], unit_[jug]);
    }
    return packed;
  }

  const Model& model_;
  int jugs_;
  Levels capacity_{};
  std::array<int, kMaxJugs> shift_{};
  std::array<uint64_t, kMaxJugs> mask_{};
  BySide<Key> unit_{};  // The outside's is 0.
  std::vector<PackedPattern> forbidden_;
  std::optional<PackedPattern> goal_;
};

// Calls `search` with the narrowest Space that holds the puzzle's states.
template <class Search>
auto WithSpace(const Model& model, const Search& search) {
  if (model.StateBits() <= 64) return search(Space<uint64_t>(model));
  return search(Space<absl::uint128>(model));
}

}  // namespace decant
