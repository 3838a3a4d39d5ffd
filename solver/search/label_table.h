// The labels of a best-first search, forward or backward. A label is one way to reach a state, and
// a state may have several. They are numbered in the order added, and an index of 5 to 11 bytes a
// label finds them by their id(), which HashKey must take.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "graph/arcs.h"
#include "runtime/tables.h"

namespace decant {

inline constexpr uint32_t kNoLabel = UINT32_MAX;

template <class Label>
class LabelTable {
 public:
  using Id = decltype(std::declval<Label>().id());

  explicit LabelTable(Budget& budget)
      : budget_(budget), blocks_(1, &budget), slots_(mask_ + 1, &budget) {}

  uint32_t size() const { return size_; }
  Label& operator[](uint32_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const Label& operator[](uint32_t index) const { return blocks_[index / kBlock][index % kBlock]; }

  // A lookup misses the cache twice. These start the first miss and the second.
  void PrefetchSlot(const Id& id) const { __builtin_prefetch(&slots_[Hash(id) >> shift_]); }
  void PrefetchLabel(const Id& id) const {
    ForEachCandidate(id, [&](uint32_t index) { __builtin_prefetch(&(*this)[index]); });
  }

  // Calls visit(index) for each of the state's labels.
  template <class Visit>
  void ForEach(const Id& id, const Visit& visit) const {
    ForEachCandidate(id, [&](uint32_t index) {
      if ((*this)[index].id() == id) visit(index);
    });
  }

  uint32_t Add(const Label& label) {
    if (size_ >= mask_ / 4 * 3) Grow();
    // Blocks spare a large table the copying, and the room to spare, of a growing array.
    if (blocks_.back().size() == kBlock) blocks_.emplace_back().reserve(kBlock);
    blocks_.back().push_back(label);
    Index(size_);
    return size_++;
  }

  // Keeps most of the memory.
  void Clear() {
    blocks_.resize(1);
    blocks_[0].clear();
    size_ = 0;
    std::ranges::fill(slots_, 0);
  }

 private:
  static constexpr uint32_t kBlock = 1 << 18;

  static uint32_t Hash(const Id& id) { return static_cast<uint32_t>(HashKey(id) >> 32); }

  // A slot is 0, or one more than an index under the bits of the hash that its place does not give.
  uint32_t Fingerprint(uint32_t hash) const { return hash << (32 - shift_); }

  template <class Visit>
  void ForEachCandidate(const Id& id, const Visit& visit) const {
    const uint32_t hash = Hash(id);
    for (uint32_t place = hash >> shift_; slots_[place] != 0; place = (place + 1) & mask_) {
      if (const uint32_t rest = slots_[place] ^ Fingerprint(hash); rest <= mask_) visit(rest - 1);
    }
  }

  void Index(uint32_t index) {
    const uint32_t hash = Hash((*this)[index].id());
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
      if (index + kAhead < size_) PrefetchSlot((*this)[index + kAhead].id());
      Index(index);
    }
  }

  Budget& budget_;
  int shift_ = 26;
  uint32_t mask_ = UINT32_MAX >> shift_;
  uint32_t size_ = 0;
  Vector<Vector<Label>> blocks_;
  Vector<uint32_t> slots_;
};

}  // namespace decant
