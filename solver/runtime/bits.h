// A bit for each slot of the face index.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "runtime/budget.h"

namespace decant {

inline constexpr uint64_t kWordBits = 64;

// Vector kernels may read, or OR zeros into, this many words past the end of their data.
inline constexpr size_t kSlackWords = 40;

// Without -mpopcnt, std::popcount is a call into libgcc.
constexpr uint64_t CountBits(uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return (((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56;
}

class Bits {
 public:
  // Large bitmaps cost no memory or time until they are touched.
  Bits(uint64_t slots, Budget& budget)
      : size_(slots / kWordBits + 1),
        words_(static_cast<uint64_t*>(budget.allocate(Bytes())), Release{&budget, Bytes()}) {
    if (Bytes() < Budget::kMappedBytes) std::fill_n(words(), size_ + kSlackWords, 0);
  }

  uint64_t* words() { return words_.get(); }
  const uint64_t* words() const { return words_.get(); }
  size_t size() const { return size_; }
  uint8_t* bytes() { return reinterpret_cast<uint8_t*>(words()); }
  const uint8_t* bytes() const { return reinterpret_cast<const uint8_t*>(words()); }

  bool Test(uint64_t slot) const {
    return ((words()[slot / kWordBits] >> (slot % kWordBits)) & 1) != 0;
  }
  void Set(uint64_t slot) { words()[slot / kWordBits] |= uint64_t{1} << (slot % kWordBits); }
  void Clear(uint64_t slot) { words()[slot / kWordBits] &= ~(uint64_t{1} << (slot % kWordBits)); }

  // The first set bit in [begin, end), or `end`.
  uint64_t First(uint64_t begin, uint64_t end) const {
    if (begin >= end) return end;
    size_t index = begin / kWordBits;
    uint64_t word = words()[index] & (~uint64_t{0} << (begin % kWordBits));
    while (word == 0) {
      if (++index * kWordBits >= end) return end;
      word = words()[index];
    }
    return std::min(end, index * kWordBits + std::countr_zero(word));
  }

  // The last set bit before `end`. There must be one.
  uint64_t Last(uint64_t end) const {
    size_t index = (end - 1) / kWordBits;
    uint64_t word = words()[index] & (~uint64_t{0} >> (kWordBits - 1 - (end - 1) % kWordBits));
    while (word == 0) word = words()[--index];
    return index * kWordBits + kWordBits - 1 - std::countl_zero(word);
  }

  // From 1 to 64 bits, from this one on.
  uint64_t From(uint64_t slot, uint64_t count) const {
    const uint64_t* const word = words() + slot / kWordBits;
    const uint64_t shift = slot % kWordBits;
    return ((word[0] >> shift) | (word[1] << 1 << (63 - shift))) &
           (~uint64_t{0} >> (kWordBits - count));
  }

  // How many are set in [begin, end).
  uint64_t Count(uint64_t begin, uint64_t end) const {
    const auto before = [&](uint64_t slot) {
      return std::popcount(words()[slot / kWordBits] & ~(~uint64_t{0} << (slot % kWordBits)));
    };
    uint64_t count = 0;
    for (size_t index = begin / kWordBits; index < end / kWordBits; ++index)
      count += std::popcount(words()[index]);
    return count + before(end) - before(begin);
  }

 private:
  struct Release {
    Budget* budget;
    size_t bytes;
    void operator()(uint64_t* words) const { budget->deallocate(words, bytes); }
  };

  size_t Bytes() const { return (size_ + kSlackWords) * sizeof(uint64_t); }

  size_t size_;
  std::unique_ptr<uint64_t, Release> words_;
};

}  // namespace decant
