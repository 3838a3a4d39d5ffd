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

}  // namespace

MemoryAccount::MemoryAccount(uint64_t asked_limit) : limit_(MemoryLimit(asked_limit)) {}

void MemoryAccount::Require(double bytes) const {
  if (bytes <= static_cast<double>(free_bytes())) return;
  throw Failure(Status::kLimit, "memory",
                fmt::format("reached the memory limit of {:.6g} MiB",
                            static_cast<double>(limit_) / (1 << 20)));
}

void* MemoryAccount::do_allocate(size_t bytes, size_t alignment) {
  Require(static_cast<double>(bytes));
  void* block = nullptr;
  if (bytes < kMappedBytes) {
    block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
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
  if (bytes < kMappedBytes) {
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  } else {
    munmap(block, bytes);
  }
  used_ -= bytes;
}

}  // namespace decant
