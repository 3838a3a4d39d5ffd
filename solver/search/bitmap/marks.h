// The two bitmaps of a wide search, which all threads share. Together they tell a state's place:
//
//   seen  layer
//    0      0    not reached
//    0      1    in the next layer
//    1      1    in the current layer
//    1      0    in an earlier one
//
// While a layer is expanded, `seen` is only read and `layer` only gains bits, so atomic ORs in any
// order give the same result. Most moves reach a state that is seen, and write nothing.

#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime/bits.h"

namespace decant {

inline uint64_t ReadShared(uint64_t& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}

inline void OrShared(uint64_t& word, uint64_t bits) {
  std::atomic_ref(word).fetch_or(bits, std::memory_order_relaxed);
}

// Returns those of the bits that were not set before.
inline uint64_t SetShared(uint64_t& word, uint64_t bits) {
  const uint64_t fresh = bits & ~ReadShared(word);
  if (fresh != 0) OrShared(word, fresh);
  return fresh;
}

struct Marks {
  Bits& seen;
  Bits layer;
  // By LineIndex: those of earlier layers, which are only read, and those of this layer too.
  Bits lines_done;
  Bits lines_claimed;
  bool has_one_writer = true;
};

// One thread's marks, made a batch at a time so that their cache misses overlap. Whether a state is
// seen cannot be predicted, so nothing branches on it.
class MarkBuffer {
 public:
  // One call may add this many, and write a few more that it does not keep.
  static constexpr size_t kMostAtOnce = 2048;

  // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read.
  explicit MarkBuffer(Marks& marks)
      : seen_(marks.seen.words()), next_(marks.layer.words()), is_alone_(marks.has_one_writer) {
    words_.fill({&nowhere_, 0});
  }

  bool is_alone() const { return is_alone_; }

  uint64_t* FreeSlots() { return &slots_[slot_count_]; }
  void KeepSlots(size_t count) {
    if ((slot_count_ += count) >= kBatch) Flush();
  }

  // For one of several writers. `bits` must be unseen.
  void AddWord(uint64_t& word, uint64_t bits) {
    // An atomic OR waits for its word, so it is put off until that is in the cache.
    __builtin_prefetch(&word, /*rw=*/1);
    Word& waiting = words_[words_added_++ % words_.size()];
    OrShared(*waiting.word, waiting.bits);
    waiting = {&word, bits};
  }

  void Finish() {
    Flush();
    for (const Word& waiting : words_) OrShared(*waiting.word, waiting.bits);
  }

 private:
  static constexpr size_t kBatch = 256;

  struct Word {
    uint64_t* word;
    uint64_t bits;
  };

  [[gnu::always_inline]] void Flush() {
    const std::span slots(slots_.data(), std::exchange(slot_count_, 0));
    const auto unseen = [&](uint64_t slot) {
      return (uint64_t{1} << (slot % kWordBits)) & ~seen_[slot / kWordBits];
    };
    if (is_alone_) {
      for (const uint64_t slot : slots) next_[slot / kWordBits] |= unseen(slot);
      return;
    }
    // Other threads write to `next_`, so it is read only where `seen_` leaves a doubt.
    const std::span doubtful = Keep(slots, [&](uint64_t slot) { return unseen(slot) != 0; });
    const auto is_fresh = [&](uint64_t slot) {
      return ((ReadShared(next_[slot / kWordBits]) >> (slot % kWordBits)) & 1) == 0;
    };
    for (const uint64_t slot : Keep(doubtful, is_fresh))
      OrShared(next_[slot / kWordBits], uint64_t{1} << (slot % kWordBits));
  }

  // All tests come first, so that no load waits for a store whose place depends on one.
  template <class Test>
  [[gnu::always_inline]] std::span<uint64_t> Keep(std::span<uint64_t> slots, const Test& test) {
    for (size_t index = 0; index < slots.size(); ++index) passes_[index] = test(slots[index]);
    size_t kept = 0;
    for (size_t index = 0; index < slots.size(); kept += passes_[index++])
      slots[kept] = slots[index];
    return slots.first(kept);
  }

  const uint64_t* const seen_;
  uint64_t* const next_;
  const bool is_alone_;
  uint32_t slot_count_ =
      0;  // Narrow, so that the compiler knows that no store to a bitmap changes it.
  std::array<uint64_t, kBatch + kMostAtOnce + 8> slots_;
  std::array<uint16_t, kBatch + kMostAtOnce> passes_;
  uint32_t words_added_ = 0;
  uint64_t nowhere_ = 0;
  std::array<Word, 32> words_;
};

}  // namespace decant
