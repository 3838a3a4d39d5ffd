// A pool of memory blocks that the pieces of one count reuse. Without it, page faults on fresh
// memory would take a quarter of the time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/budget.h"

namespace decant {

class Slabs {
 public:
  using Slab = std::span<std::byte>;

  explicit Slabs(Budget& budget) : budget_(budget) {}
  Slabs(const Slabs&) = delete;
  Slabs& operator=(const Slabs&) = delete;
  // All must have been given back.
  ~Slabs() {
    for (const Slab slab : free_) budget_.deallocate(slab.data(), slab.size(), kAlignment);
  }

  // From 32 KiB, growing to a huge page.
  Slab Take() {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) {
      const size_t bytes = size_t{32 << 10} << std::min<size_t>(made_ / 2, 6);
      if (free_.capacity() <= made_) free_.reserve(2 * made_ + 1);
      free_.emplace_back(static_cast<std::byte*>(budget_.allocate(bytes, kAlignment)), bytes);
      ++made_;
    }
    const Slab slab = free_.back();
    free_.pop_back();
    return slab;
  }

  void GiveBack(Slab slab) {
    const std::lock_guard lock(mutex_);
    free_.push_back(slab);
  }

 private:
  static constexpr size_t kAlignment = 64;

  Budget& budget_;
  std::mutex mutex_;
  size_t made_ = 0;
  std::vector<Slab> free_;
};

}  // namespace decant
