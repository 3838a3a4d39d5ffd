// The two bitmaps of a dense search, which all threads share. Together they tell a state's place:
//
//   seen  layer
//    0      0    not reached
//    0      1    in the next layer
//    1      1    in the current layer
//    1      0    in an earlier one
//
// While a layer is expanded, `seen` is only read and `layer` only gains bits, so the order of the
// writes does not matter. `layer` is cut into regions, each owned by one thread at a time. One
// move takes the rows of a plane to slots that are evenly spaced, so a thread seldom changes
// region.
//
// Where the bitmap fits in the cache or its planes are small, passing words and regions from core
// to core costs more than the work on them. There a second thread marks a twin of `layer` instead.
// More twins would make the memory grow with the threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "runtime/bits.h"

namespace decant {

// Threads take the slots this many words at a time: a multiple of every vector width.
inline constexpr size_t kTaskWords = 1024;
inline constexpr uint64_t kTaskSlots = kTaskWords * kWordBits;

// About as many as the cache holds, in both bitmaps.
inline constexpr uint64_t kCachedSlots = uint64_t{1} << 25;

class alignas(64) Region {
 public:
  // It is held for about a microsecond, far less than sleeping on a mutex takes.
  void lock() {
    while (is_held_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

  // Once all its tasks have read the current layer, a mark on a seen state does no harm there, so
  // `seen` need not be read.
  std::atomic<uint64_t> unread_tasks = 0;

 private:
  std::atomic<bool> is_held_ = false;
};

// Each is a whole number of tasks.
class Regions {
 public:
  // There are at most `most`, and a last one for the words past the end.
  Regions(uint64_t slots, size_t most)
      : shift_(std::bit_width(std::max(slots / most, kTaskSlots))),
        regions_(((slots + kWordBits) >> shift_) + 1) {}

  void BeginLayer() {
    for (Region& region : regions_) region.unread_tasks = (uint64_t{1} << shift_) / kTaskSlots;
  }

  size_t size() const { return regions_.size(); }
  int shift() const { return shift_; }  // From a slot to its region.
  Region& operator[](size_t region) { return regions_[region]; }

 private:
  int shift_;
  std::vector<Region> regions_;
};

struct Marks {
  Bits& seen;
  Bits layer;
  std::optional<Bits> twin;
  Regions regions;
  Bits lines_claimed;      // By LineIndex. Threads set them atomically.
  Bits lines_done;         // Those of earlier layers, which are only read.
  Bits words_done;         // A bit for each word of those that is full.
  bool is_shared = false;  // Whether several threads write to `layer`.
};

}  // namespace decant
