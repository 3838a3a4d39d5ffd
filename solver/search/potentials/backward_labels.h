// What a backward search has found: ways from states to the goal.
#pragma once

#include <cstdint>

#include "absl/numeric/int128.h"
#include "search/label_table.h"
#include "search/potentials/potentials.h"

namespace decant {

// What two labels share if they are for the same states.
struct BackwardId {
  friend bool operator==(const BackwardId&, const BackwardId&) = default;
  friend uint64_t HashKey(const BackwardId& id) {
    return HashKey(id.key + (absl::uint128(id.blanks) << 96));
  }

  absl::uint128 key;
  JugSet blanks;
  int32_t unfinished;
};

// A way to the goal from every state that matches a pattern.
struct BackwardLabel {
  static constexpr uint32_t kNoParent = UINT32_MAX;
  static constexpr int32_t kWhole = -2;

  Effort effort() const { return {cost, moves}; }
  BackwardId id() const { return {key, blanks, unfinished}; }

  absl::uint128 key = 0;  // As Space packs it, with 0 for a blank.
  int64_t cost = 0;
  JugSet blanks = 0;
  int32_t moves = 0;
  uint32_t parent = kNoParent;  // The rest of the way.
  Potential potential = 0;
  // A target whose blanks must still be filled in is no way yet. It has BackwardTarget::outside
  // here.
  int32_t unfinished = kWhole;
  int8_t from = kOutside;  // The first move of the way.
  int8_t to = kOutside;
  bool is_superseded = false;
};

// Keeps each state's best label. Under a bound on moves, a cheaper label does not replace a shorter
// one, so a state may have several.
class BackwardLabels {
 public:
  BackwardLabels(bool keeps_shorter, Budget& budget)
      : keeps_shorter_(keeps_shorter), table_(budget) {}

  uint32_t size() const { return table_.size(); }
  const BackwardLabel& operator[](uint32_t index) const { return table_[index]; }
  void Prefetch(const BackwardLabel& label) const { table_.PrefetchSlot(label.id()); }
  void Clear() { table_.Clear(); }

  // Whether the state has a label that passes the test.
  template <class Test>
  bool AnyOfState(const BackwardLabel& label, const Test& test) const {
    bool passes = false;
    table_.ForEach(label.id(), [&](uint32_t other) { passes |= test(table_[other]); });
    return passes;
  }

  // Whether the state has a label that is at least as good.
  bool Dominate(const BackwardLabel& label) const {
    return AnyOfState(label, [&](const BackwardLabel& other) { return IsAsGood(other, label); });
  }

  // Adds it at the end, unless it is dominated.
  bool Add(const BackwardLabel& label) {
    bool is_dominated = false;
    table_.ForEach(label.id(), [&](uint32_t index) {
      BackwardLabel& rival = table_[index];
      is_dominated |= IsAsGood(rival, label);
      rival.is_superseded |= !is_dominated && IsAsGood(label, rival);
    });
    if (!is_dominated) table_.Add(label);
    return !is_dominated;
  }

 private:
  bool IsAsGood(const BackwardLabel& one, const BackwardLabel& other) const {
    return keeps_shorter_ ? one.cost <= other.cost && one.moves <= other.moves
                          : one.effort() <= other.effort();
  }

  const bool keeps_shorter_;
  LabelTable<BackwardLabel> table_;
};

}  // namespace decant
