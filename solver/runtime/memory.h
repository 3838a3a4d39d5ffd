// The allocator of everything that grows, so that the memory limit is checked before each
// allocation.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace decant {

template <class T>
using Vector = std::pmr::vector<T>;

class MemoryAccount : public std::pmr::memory_resource {
 public:
  // Blocks of this size come straight from the system, already zeroed.
  static constexpr size_t kMappedBytes = size_t{1} << 18;

  // 0 asks for a safe share of what the process may use.
  explicit MemoryAccount(uint64_t asked_limit);
  // Allocates through another account, up to one of so many equal shares of what that has free.
  MemoryAccount(MemoryAccount& whole, int shares);

  // Throws unless this much more would fit.
  void Require(double bytes) const;
  uint64_t free_bytes() const { return limit_ - std::min(limit_, used_.load()); }
  uint64_t peak_bytes() const { return peak_; }

 private:
  void* do_allocate(size_t bytes, size_t alignment) final;
  void do_deallocate(void* block, size_t bytes, size_t alignment) final;
  bool do_is_equal(const memory_resource& other) const noexcept final { return this == &other; }

  MemoryAccount* const whole_ = nullptr;
  const uint64_t limit_;
  std::atomic<uint64_t> used_ = 0;
  std::atomic<uint64_t> peak_ = 0;
};

}  // namespace decant
