#include "model/model.h"

#include <filesystem>
#include <fstream>

#include "base/failure.h"
#include "base/text.h"
#include "gmock/gmock.h"
#include "runtime/machine.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

using ::testing::HasSubstr;

TEST(Amounts, MayBeTypedInManyWays) {
  for (const char* text : {"8,5,3", "8 5  3", "8/5/3", " (8, 5, 3) ", "[8,5,3]", "8L,5l,3 L",
                           "8，5，3", "08,05,003", "8;5;3", "8 / 5 / 3", "( 8 L/5 L/3 L )"}) {
    EXPECT_EQ(ParseAmounts(text, "jugs"), (State{8, 5, 3})) << text;
  }
  EXPECT_EQ(ParsePattern("_,*,?,010", "goal"), (State{kAnyAmount, kAnyAmount, kAnyAmount, 10}));
}

TEST(Amounts, RefusalsNameTheValueAndTheCause) {
  for (const auto& [text, says] : {std::pair{"3,,5", "gap"},
                                   {"3,5,", "gap"},
                                   {"-1", "\"-1\" is negative"},
                                   {"2.5", "\"2.5\" is not a whole number"},
                                   {"18446744073709551617", "out of range"},
                                   {"1,000,5", "thousands"},
                                   {"4 0 8,5,3", "\"4 0 8\""},
                                   {"()", "no amounts"},
                                   {"1/2", "fraction"},
                                   {"3/2,5/2", "fraction"},
                                   {"3/2 5/2", "fraction"},
                                   {"_", "\"_\""}}) {
    const std::string typed = text;
    EXPECT_THAT([&] { ParseAmounts(typed, "jugs"); },
                ::testing::ThrowsMessage<Failure>(HasSubstr(says)))
        << text;
  }
}

TEST(Model, RefusesBadPuzzles) {
  for (const auto& [puzzle, says] : std::vector<std::pair<Puzzle, const char*>>{
           {{}, "1 to 26"},
           {{.capacities = State(27, 1)}, "27 jugs"},
           {{.capacities = {1'000'000'001}}, "1000000001"},
           {{.capacities = {1'000'000'000, 1'000'000'000, 1'000'000'000, 1'000'000'000, 256}},
            "129 bits"},
           {{.capacities = {8, 5}, .start = State{0, 6}}, "6 does not fit in jug B"},
           {{.capacities = {8, 5}, .start = State{0}}, "1 amount"},
           {{.capacities = {8, 5}, .forbid = {"8,_"}}, "forbids the start"},
           {{.capacities = {8, 5}, .moves = {true, true, true}}, "goal"},
           {Bounded(Classic(), -1), "-1"},
           {Pouring({8, 5, 3}, "4,4"), "3 jugs"},
           {Pouring({8, 5, 3}, "split:0"), "split:0"},
           {Tap({3, 5}, "1/2"), "fraction"},
           {Tap({3, 5}, "4|any:1/2"), "fraction"},
           {Pouring({8, 5, 3}, "some:4"), "some:4"}}) {
    const SolveResult result = Solve(puzzle);
    EXPECT_EQ(result.reason, "input");
    EXPECT_THAT(result.message, HasSubstr(says));
  }
}

TEST(Model, AGoalTooLargeForAnyJugIsNoError) {
  for (const char* goal : {"any:1000000000000000000", "total:1000000000000000000",
                           "1000000000000000000,0", "split:1000000000000000000"}) {
    for (const char* strategy : {"bfs", "astar", "bitmap", "bidirectional", "arithmetic"}) {
      auto options = Using<SolveOptions>(strategy);
      options.shortcuts = false;
      EXPECT_EQ(Solve(Tap({3, 5}, goal), options).status, Status::kUnsolvable) << goal << strategy;
    }
  }
}

TEST(Machine, ReadsTheTightestCgroupCaps) {
  const std::filesystem::path root =
      std::filesystem::path(::testing::TempDir()) / ("decant-cgroup-" + std::to_string(getpid()));
  const auto write = [&](const char* name, const char* text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  write("proc/self/mountinfo",
        "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n"
        "31 23 0:27 /box /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
        "32 23 0:28 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
  write("proc/self/cgroup", "0::/jobs/one\n");
  write("sys/fs/cgroup/jobs/one/memory.max", "max\n");
  EXPECT_EQ(ReadCgroupCaps(root).bytes, std::nullopt);
  write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  write("sys/fs/cgroup/jobs/one/cpu.max", "150000 100000\n");
  EXPECT_EQ(ReadCgroupCaps(root).bytes, 5000);
  EXPECT_EQ(ReadCgroupCaps(root).cores, 2);
  write("sys/fs/cgroup/jobs/memory.high", "4000\n");
  write("sys/fs/cgroup/jobs/memory.current", "1500\n");
  write("sys/fs/cgroup/jobs/memory.stat", "anon 1000\ninactive_file 500\n");
  EXPECT_EQ(ReadCgroupCaps(root).bytes, 3000);
  write("proc/self/cgroup", "4:memory:/box/old\n2:cpuacct,cpu:/\n");
  write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "700\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(ReadCgroupCaps(root).bytes, 700);
  EXPECT_EQ(ReadCgroupCaps(root).cores, 3);
  std::filesystem::remove_all(root);
}

}  // namespace
}  // namespace decant::testing
