#include "runtime/memory.h"

#include <sys/mman.h>

#include <new>

#include "base/failure.h"
#include "fmt/format.h"
#include "runtime/machine.h"

namespace decant {
namespace {

constexpr size_t kHugePageBytes = size_t{2} << 20;

uint64_t MemoryLimit(uint64_t asked) {
  const uint64_t usable = UsableMemory();
  // The rest is for stacks, buffers and the program itself.
  return asked == 0 ? usable / 4 * 3 : std::min(asked, usable / 10 * 9);
}

// glibc may fail to reuse the room of a freed block that had a wide alignment, and the many small
// counts of a sample would then hold a hundred megabytes beyond the limit. So this aligns a plain
// block, and keeps that block's address just before the part that it returns.
void* AllocateSmall(size_t bytes, size_t alignment) {
  if (alignment <= alignof(std::max_align_t)) return ::operator new(bytes);
  auto* const block = static_cast<std::byte*>(::operator new(bytes + alignment));
  std::byte* const aligned = block + alignment - reinterpret_cast<uintptr_t>(block) % alignment;
  reinterpret_cast<void**>(aligned)[-1] = block;
  return aligned;
}

void FreeSmall(void* block, size_t alignment) {
  ::operator delete(alignment <= alignof(std::max_align_t) ? block
                                                           : static_cast<void**>(block)[-1]);
}

}  // namespace

MemoryAccount::MemoryAccount(uint64_t asked_limit) : limit_(MemoryLimit(asked_limit)) {}

// The others' shares count as used, so that a message names the limit that the user set.
MemoryAccount::MemoryAccount(MemoryAccount& whole, int shares)
    : whole_(&whole), limit_(whole.limit_), used_(limit_ - whole.free_bytes() / shares) {}

void MemoryAccount::Require(double bytes) const {
  if (bytes <= static_cast<double>(free_bytes())) return;
  throw Failure(Status::kLimit, "memory",
                fmt::format("reached the memory limit of {:.6g} MiB",
                            static_cast<double>(limit_) / (1 << 20)));
}

void* MemoryAccount::do_allocate(size_t bytes, size_t alignment) {
  Require(static_cast<double>(bytes));
  void* block = nullptr;
  if (whole_ != nullptr) {
    block = whole_->allocate(bytes, alignment);
  } else if (bytes < kMappedBytes) {
    block = AllocateSmall(bytes, alignment);
  } else {
    block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (bytes >= kHugePageBytes) madvise(block, bytes, MADV_HUGEPAGE);
#endif
  }
  const uint64_t used = used_ += bytes;
  for (uint64_t peak = peak_; used > peak && !peak_.compare_exchange_weak(peak, used);) {
  }
  return block;
}

void MemoryAccount::do_deallocate(void* block, size_t bytes, size_t alignment) {
  if (whole_ != nullptr) {
    whole_->deallocate(block, bytes, alignment);
  } else if (bytes < kMappedBytes) {
    FreeSmall(block, alignment);
  } else {
    munmap(block, bytes);
  }
  used_ -= bytes;
}

}  // namespace decant
