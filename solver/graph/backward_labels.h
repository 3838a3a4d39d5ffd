// What a backward search has found: ways from states to the goal.
#pragma once

#include <cstdint>

#include "absl/numeric/int128.h"
#include "graph/key_set.h"
#include "heuristics/potentials.h"
#include "runtime/tables.h"

namespace decant {

// A way to the goal from every state that matches a pattern.
struct BackwardLabel {
  static constexpr uint32_t kNoParent = UINT32_MAX;
  static constexpr int32_t kWhole = -2;

  Effort effort() const { return {cost, moves}; }
  bool HasStateOf(const BackwardLabel& other) const {
    return key == other.key && blanks == other.blanks && unfinished == other.unfinished;
  }
  uint32_t Hash() const {
    return static_cast<uint32_t>(HashKey(key + (absl::uint128(blanks) << 96)) >> 32);
  }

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
  BackwardLabels(bool keeps_shorter, Budget& budget);

  uint32_t size() const { return size_; }
  const BackwardLabel& operator[](uint32_t index) const {
    return blocks_[index / kBlockSize][index % kBlockSize];
  }

  void Prefetch(const BackwardLabel& label) const {
    __builtin_prefetch(&slots_[Home(label.Hash())]);
  }

  // Whether the state has a label that is at least as good.
  bool Dominate(const BackwardLabel& label) const;

  // Adds it at the end, unless it is dominated.
  bool Add(const BackwardLabel& label);

  // Whether the state has a label that passes the test.
  template <class Test>
  bool AnyOfState(const BackwardLabel& label, const Test& test) const {
    const uint32_t hash = label.Hash();
    for (size_t slot = Home(hash); slots_[slot].number != 0; slot = Next(slot)) {
      if (slots_[slot].hash != hash) continue;
      const BackwardLabel& other = (*this)[slots_[slot].number - 1];
      if (other.HasStateOf(label) && test(other)) return true;
    }
    return false;
  }

  // Keeps the memory.
  void Clear();

 private:
  static constexpr uint32_t kBlockSize = 1 << 11;

  struct Slot {
    uint32_t hash;
    uint32_t number;  // The label's index and 1, or 0 in a free slot.
  };

  size_t Home(uint32_t hash) const { return hash >> shift_; }
  size_t Next(size_t slot) const { return (slot + 1) & (slots_.size() - 1); }
  bool IsAsGood(const BackwardLabel& one, const BackwardLabel& other) const {
    return keeps_shorter_ ? one.cost <= other.cost && one.moves <= other.moves
                          : one.effort() <= other.effort();
  }
  void Grow();

  const bool keeps_shorter_;
  Budget& budget_;
  Vector<Vector<BackwardLabel>> blocks_;  // So that growing copies nothing.
  uint32_t size_ = 0;
  int shift_ = 24;
  Vector<Slot> slots_;
};

}  // namespace decant
