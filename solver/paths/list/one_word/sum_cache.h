// The cache of sums.cc: for a Place, the sum of the steps of each way to finish from there. Most of
// these lists are short, so the layout is chosen to avoid branches and cache misses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "paths/list/one_word/heads.h"

namespace decant {

class SumList {
 public:
  // Sums are copied this many at a time, so a source must be readable that far past its end.
  static constexpr size_t kBlock = 8;

  SumList(size_t capacity, Budget& budget) : capacity_(capacity), sums_(&budget) {
    sums_.reserve(capacity + kBlock);
  }

  size_t size() const { return size_; }
  size_t room() const { return capacity_ - size_; }
  Sums Part(size_t begin, size_t size) const { return {sums_.data() + begin, size}; }
  Sums From(size_t begin) const { return Part(begin, size_ - begin); }
  void Clear() { size_ = 0; }

  // There must be room.
  void Append(Sums part, uint64_t plus) {
    if (size_ + part.size() + kBlock > sums_.size()) [[unlikely]] {
      sums_.resize(std::min(size_ + part.size() + kGrowth, capacity_ + kBlock));
    }
    const uint64_t* __restrict from = part.data();
    uint64_t* __restrict to = sums_.data() + size_;
    for (size_t done = 0; done < part.size(); done += kBlock) {
      for (size_t index = 0; index < kBlock; ++index) to[done + index] = from[done + index] + plus;
    }
    size_ += part.size();
  }

 private:
  static constexpr size_t kGrowth = 4096;

  const size_t capacity_;
  size_t size_ = 0;
  Vector<uint64_t> sums_;
};

// A direct-mapped cache: each place has one slot, which another place may take over.
class SumCache {
 public:
  static constexpr uint64_t kMostSums = uint64_t{3} << 20;  // A slot has 24 bits for an offset.

  SumCache(size_t most_sums, Budget& budget)
      : sums_(most_sums, budget), slots_(most_sums / kSumsPerSlot + 1, &budget) {}

  SumList& sums() { return sums_; }

  void Prefetch(const Place& place) const { __builtin_prefetch(&slots_[SlotOf(place)]); }

  std::optional<Sums> Find(const Place& place) const {
    const Slot& slot = slots_[SlotOf(place)];
    if (slot.free != place.free || slot.rest_of_key != place.Key().second) return std::nullopt;
    return sums_.Part(slot.begin, slot.size);
  }

  // Stores the sums from `begin` on as this place's. It must have a free state, or its key could be
  // that of an empty slot.
  void Remember(const Place& place, size_t begin) {
    const size_t size = sums_.size() - begin;
    if (size > UINT16_MAX) return;
    slots_[SlotOf(place)] = {place.free, begin, size, place.Key().second};
  }

  void Clear() {
    sums_.Clear();
    std::ranges::fill(slots_, Slot());
  }

 private:
  static constexpr size_t kSumsPerSlot = 4;

  struct Slot {
    VertexSet<1> free;
    uint64_t begin : 24 = 0;
    uint64_t size : 16 = 0;
    uint64_t rest_of_key : 24 = 0;
  };

  size_t SlotOf(const Place& place) const {
    const auto [free, rest] = place.Key();
    return ((Mix(free + (uint64_t{rest} << 46)) >> 32) * slots_.size()) >> 32;
  }

  SumList sums_;
  Vector<Slot> slots_;
};

}  // namespace decant
