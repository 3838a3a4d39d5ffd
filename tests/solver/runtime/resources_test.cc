#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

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

}  // namespace
}  // namespace decant::testing
