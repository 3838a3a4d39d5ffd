// The labels of a best-first search. A label is one way to reach a state: 24 bytes for a state of
// 64 bits, and 5 to 11 more for the index that finds it.
#pragma once

#include <cstdint>

#include "graph/arcs.h"
#include "graph/key_set.h"
#include "rules/cost.h"
#include "runtime/tables.h"

namespace decant {

inline constexpr uint32_t kNoLabel = UINT32_MAX;

template <class Key>
struct Label {
  Effort effort() const { return {cost, moves}; }

  Key key;
  int64_t cost;
  uint32_t moves : 31;
  uint32_t is_closed : 1;  // Expanded, or beaten by another.
  uint32_t parent;
};

template <class Key>
class LabelTable {
 public:
  explicit LabelTable(Budget& budget)
      : budget_(budget), blocks_(1, &budget), slots_(mask_ + 1, &budget) {}

  uint32_t size() const { return size_; }
  Label<Key>& operator[](uint32_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const Label<Key>& operator[](uint32_t index) const {
    return blocks_[index / kBlock][index % kBlock];
  }

  // A lookup misses the cache twice. These start the first miss and the second.
  void PrefetchSlot(Key key) const { __builtin_prefetch(&slots_[Hash(key) >> shift_]); }
  void PrefetchLabel(Key key) const {
    ForEachCandidate(key, [&](uint32_t index) { __builtin_prefetch(&(*this)[index]); });
  }

  // Calls visit(index) for each of the state's labels.
  template <class Visit>
  void ForEach(Key key, const Visit& visit) const {
    ForEachCandidate(key, [&](uint32_t index) {
      if ((*this)[index].key == key) visit(index);
    });
  }

  uint32_t Add(const Label<Key>& label) {
    if (size_ >= mask_ / 4 * 3) Grow();
    // Blocks spare a large table the copying, and the room to spare, of a growing array.
    if (blocks_.back().size() == kBlock) blocks_.emplace_back().reserve(kBlock);
    blocks_.back().push_back(label);
    Index(size_);
    return size_++;
  }

 private:
  static constexpr uint32_t kBlock = 1 << 18;

  static uint32_t Hash(Key key) { return static_cast<uint32_t>(HashKey(key) >> 32); }

  // A slot is 0, or one more than an index under the bits of the hash that its place does not give.
  uint32_t Fingerprint(uint32_t hash) const { return hash << (32 - shift_); }

  template <class Visit>
  void ForEachCandidate(Key key, const Visit& visit) const {
    const uint32_t hash = Hash(key);
    for (uint32_t place = hash >> shift_; slots_[place] != 0; place = (place + 1) & mask_) {
      if (const uint32_t rest = slots_[place] ^ Fingerprint(hash); rest <= mask_) visit(rest - 1);
    }
  }

  void Index(uint32_t index) {
    const uint32_t hash = Hash((*this)[index].key);
    uint32_t place = hash >> shift_;
    while (slots_[place] != 0) place = (place + 1) & mask_;
    slots_[place] = Fingerprint(hash) | (index + 1);
  }

  void Grow() {
    constexpr uint32_t kAhead = 16;
    CheckNumbering(size_t{size_} * 2, 0);
    Vector<uint32_t>(&budget_).swap(slots_);
    mask_ = 2 * mask_ + 1;
    --shift_;
    slots_ = Zeroed<uint32_t>(size_t{mask_} + 1, budget_);
    Meter meter(budget_);
    for (uint32_t index = 0; index < size_; ++index, meter.Tick()) {
      if (index + kAhead < size_) PrefetchSlot((*this)[index + kAhead].key);
      Index(index);
    }
  }

  Budget& budget_;
  int shift_ = 26;
  uint32_t mask_ = UINT32_MAX >> shift_;
  uint32_t size_ = 0;
  Vector<Vector<Label<Key>>> blocks_;
  Vector<uint32_t> slots_;
};

}  // namespace decant
