#include <unistd.h>

#include <atomic>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

#include "base/failure.h"
#include "gmock/gmock.h"
#include "runtime/machine.h"
#include "runtime/workers.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

TEST(Cgroups, PageCacheIsNotUsedMemory) {
  const std::filesystem::path root =
      std::filesystem::path(::testing::TempDir()) / ("decant-cache-" + std::to_string(getpid()));
  const auto put = [&](const std::string& name, const char* text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  put("proc/self/mountinfo",
      "30 23 0:26 / /two rw - cgroup2 cgroup2 rw\n"
      "31 23 0:27 / /one rw - cgroup cgroup rw,memory\n");
  put("two/memory.max", "2048\n");
  put("two/memory.current", "2040\n");
  put("two/memory.stat", "anon 100\nfile 1940\nshmem 40\ninactive_file 100\nactive_file 1800\n");
  put("one/memory.limit_in_bytes", "2048\n");
  put("one/memory.usage_in_bytes", "2040\n");
  put("one/memory.stat", "active_file 7\ntotal_inactive_file 100\ntotal_active_file 1800\n");
  for (const char* group : {"0::/\n", "4:memory:/\n"}) {
    put("proc/self/cgroup", group);
    EXPECT_EQ(ReadCgroupCaps(root).bytes, 2048 - 140) << group;
  }
  std::filesystem::remove_all(root);
}

TEST(Workers, AreNoMoreThanTheFreeMemoryCanKeepBusy) {
  Budget budget{WithMemory(50 << 20, /*threads=*/256)};
  EXPECT_EQ(AffordableWorkers(budget), 3);
  EXPECT_EQ(AffordableWorkers(budget, /*own_bytes=*/4 << 20), 2);
  const Vector<char> used(45 << 20, &budget);
  EXPECT_EQ(AffordableWorkers(budget), 1);
  EXPECT_EQ(AffordableWorkers(Budget{WithMemory(100 << 20, /*threads=*/2)}), 2);
}

TEST(Workers, EachShareHasItsPartOfTheBudgetAndReportsToTheWhole) {
  Budget budget{WithMemory(30 << 20, /*threads=*/7)};
  RunOnShares(budget, 3, [](int part, Budget& share) {
    EXPECT_EQ(share.threads(), 2);
    const Vector<char> used(8 << 20, &share);
    EXPECT_THAT([&] { share.Require(3 << 20); },
                ::testing::ThrowsMessage<Failure>(::testing::HasSubstr("30 MiB")));
    Meter(share).Expanded(part + 1);
    share.AddStage({.strategy = "walk", .expanded = 5});
  });
  EXPECT_EQ(budget.stats().expanded, 6);
  EXPECT_GE(budget.peak_bytes(), 8 << 20);
  EXPECT_EQ(budget.free_bytes(), 30 << 20);
  ASSERT_EQ(budget.stages().size(), 1);
  EXPECT_EQ(budget.stages()[0].expanded, 15);
}

TEST(Workers, AShareStopsWithTheWhole) {
  std::atomic<bool> interrupt = false;
  Options options;
  options.interrupt = &interrupt;
  Budget budget(options);
  Budget share(budget, 2);
  share.Check();
  interrupt = true;
  EXPECT_THROW(share.Check(), Failure);
}

TEST(Memory, GivesBlocksOfAnyAlignment) {
  Budget budget{Options()};
  for (const size_t alignment : {1, 16, 32, 64, 4096}) {
    for (const size_t bytes : {size_t{1}, size_t{1000}, MemoryAccount::kMappedBytes}) {
      void* const block = budget.allocate(bytes, alignment);
      EXPECT_EQ(reinterpret_cast<uintptr_t>(block) % alignment, 0);
      std::memset(block, 1, bytes);
      budget.deallocate(block, bytes, alignment);
    }
  }
}

}  // namespace
}  // namespace decant::testing
