// One thread's counters, pinned: any change to a search shows here, however noisy the machine. If
// the change is meant, update the table.
#include "api/engine.h"
#include "base/names.h"
#include "fmt/format.h"
#include "gtest/gtest.h"
#include "support/cross_check.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

constexpr const char* kSignature = R"(
solve auto 64 439
solve bfs 4966 68828
solve dfs 8074 117960
solve iddfs 18491 251615
solve bitmap 5572 80586
solve bidirectional 395 2247
solve dijkstra 5572 78215
solve astar 1357 17192
solve bi-astar 877 5545
solve idastar 2885 35930
solve beam 37 271
explore auto 24927 383796
explore bfs 24926 378688
explore dfs 24926 378688
explore bitmap 24926 383792
all auto 272 1527
all bfs 116701 732420
all dfs 149310 835782
all iddfs 216455 1211951
all bfs-paths 149310 835782
all pruned 72273 434691
all join 272 1527
all bitmask 4580 28118
all lens 312 1708
all auto 2010 6622
all bfs 5422 13472
all dfs 2220 7042
all iddfs 54749 172029
all bfs-paths 2220 7042
all pruned 2010 6622
all join 1421 4543
all bitmask 1373 4726
all lens 2067 6844
count auto 1317 4812
count subsets 208 287
count memo 55408 95535
count walk 1018350 5617482
count lens 1318 4815
)";

TEST(Signature, CountersAreUnchanged) {
  std::string signature = "\n";
  auto options = Using<TrialOptions>("auto");
  options.memory_limit = 1 << 30;
  for (const auto& [job, puzzle] : {std::pair{Job::kSolve, Tap({23, 13, 7, 5}, "11,6,3,0")},
                                    {Job::kExplore, Pouring({60, 29, 17, 11, 7})},
                                    {Job::kAll, Bounded(Pouring({4, 3, 2, 1}, "2,2,0,0"), 10)},
                                    {Job::kAll, Pouring({30, 17, 13})},
                                    {Job::kCount, Pouring({4, 2, 2, 1}, "2,2,0,0")}}) {
    for (const Trial& trial : RunTrials(puzzle, job, Strategies(), options)) {
      if (!trial.IsFinished()) continue;
      signature += fmt::format("{} {} {} {}\n", NameOf(job), trial.strategy, trial.stats.expanded,
                               trial.stats.generated);
    }
  }
  EXPECT_EQ(signature, kSignature);
}

}  // namespace
}  // namespace decant::testing
