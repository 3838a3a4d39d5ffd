#include "api/strategy_table.h"

#include <algorithm>
#include <string>

#include "api/forecasts.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"
#include "paths/count/strategies.h"
#include "paths/list/strategies.h"
#include "search/backward.h"

namespace decant {
namespace {

constexpr auto kStrategies = std::to_array<Strategy>({
    {.name = "auto",
     .summary = "picks one of the others by the puzzle's shape and the memory",
     .delegates = true},
    {.name = "bfs",
     .summary = "breadth first in a hash map; lists by walking back from the goals",
     .solve = {SolveByBfs, UnlessCostFollowsMoves},
     .explore = {ExploreByBfs, nullptr, ForecastBfs},
     .list = {ListByWalkingBack},
     .is_traceable = true},
    {.name = "dfs",
     .summary = "depth first; lists by forward backtracking",
     .optimal = false,
     .solve = {SolveByDfs},
     .explore = {ExploreByDfs},
     .list = {ListByBacktracking},
     .traversal = Traversal::kDepthFirst,
     .is_traceable = true},
    {.name = "iddfs",
     .summary = "depth first, one move deeper each time",
     .solve = {SolveByIddfs, UnlessCostFollowsMoves},
     .list = {ListByDeepening},
     .traversal = Traversal::kDepthFirst,
     .is_traceable = true},
    {.name = "bfs-paths",
     .summary = "a queue of partial paths",
     .list = {ListByQueueOfPaths, UnlessWhole}},
    {.name = "pruned",
     .summary = "a walk on all cores that keeps the goal in range",
     .list = {ListByPrunedWalk, nullptr, ForecastPruned}},
    {.name = "join",
     .summary = "the pruned walk, joined to a table of endings",
     .list = {ListByJoin, nullptr, ForecastJoin}},
    {.name = "bitmask",
     .summary = "a walk with the path in one word, for up to 64 states",
     .list = {ListInOneWord, UnlessInOneWord, ForecastOneWord}},
    {.name = "bitmap",
     .summary = "breadth first with a bit for each state, by rows, on all cores",
     .solve = {SolveByBitmap, UnlessCostFollowsMoves, ForecastBitmap},
     .explore = {ExploreByBitmap, nullptr, ForecastBitmap}},
    {.name = "bidirectional",
     .summary = "breadth first from the start and from the goal",
     .solve = {SolveBidirectionally, UnlessCostFollowsMoves, ForecastBidirectional}},
    {.name = "dijkstra",
     .summary = "cheapest first",
     .solve = {SolveByDijkstra},
     .is_traceable = true},
    {.name = "astar",
     .summary = "cheapest first, with a bound on what is left",
     .solve = {SolveByAStar, nullptr, ForecastAStar},
     .is_traceable = true,
     .is_guided = true},
    {.name = "bi-astar",
     .summary = "cheapest first from the start and from the goal",
     .solve = {SolveFromBothEndsByCost, UnlessGoalsCanBeListed, ForecastBothEndsByCost}},
    {.name = "idastar",
     .summary = "depth first under a rising bound on the cost",
     .solve = {SolveByIdaStar},
     .is_traceable = true,
     .is_guided = true},
    {.name = "beam",
     .summary = "backward from the goal, keeping the most promising states of each layer",
     .optimal = false,
     .solve = {SolveByBeam, [](const SolveJob& job) { return UnlessPotentialsApply(job.model); }}},
    {.name = "arithmetic",
     .summary = "logarithmic time, for three jugs that only pour or any two",
     .solve = {SolveByArithmetic, UnlessThin, ForecastArithmetic}},
    {.name = "layers",
     .summary = "linear time, for --optimal and graphs with no cycle",
     .count = {CountWithoutCycles, UnlessAcyclic, ForecastAcyclic}},
    {.name = "corridors",
     .summary = "near-linear time, for three jugs or two with a tap",
     .count = {CountByCorridors, UnlessCorridors, ForecastCorridors}},
    {.name = "subsets",
     .summary = "by the set of states used, for up to 40 states",
     .count = {CountBySubsets, UnlessSubsetsFit, ForecastSubsets}},
    {.name = "memo",
     .summary = "by the states still usable, for up to 1024 states",
     .count = {CountByMemo, UnlessMemoFits, ForecastMemo}},
    {.name = "walk",
     .summary = "visits every solution",
     .count = {CountByWalking, nullptr, ForecastWalk}},
    {.name = "lens",
     .summary = "as auto, but only ever on the states near a solution",
     .insists_on_the_lens = true,
     .delegates = true},
});

}  // namespace

bool Strategy::Does(Job job) const {
  switch (job) {
    case Job::kSolve:
      return IsAuto() || solve.run != nullptr;
    case Job::kAll:
      return delegates || list.run != nullptr;
    case Job::kCount:
      return delegates || count.run != nullptr;
    case Job::kExplore:
      return IsAuto() || explore.run != nullptr;
  }
  return false;
}

std::span<const Strategy> Strategies() { return kStrategies; }

std::vector<StrategyInfo> ListStrategies() {
  std::vector<StrategyInfo> list;
  for (const Strategy& strategy : kStrategies) {
    list.push_back(
        {std::string(strategy.name), std::string(strategy.summary), {}, strategy.optimal});
    std::ranges::copy_if(kJobs, std::back_inserter(list.back().jobs),
                         [&](Job job) { return strategy.Does(job); });
  }
  return list;
}

StrategyChoice ParseStrategyChoice(std::string_view text) {
  const size_t colon = text.find(':');
  const auto* strategy =
      std::ranges::find(kStrategies, Lower(Trim(text.substr(0, colon))), &Strategy::name);
  if (strategy == kStrategies.end())
    throw BadInput(fmt::format("strategy: {} is not one; see decant strategies", Quote(text)));
  if (colon == std::string_view::npos) return {strategy};
  if (!strategy->is_guided && !strategy->delegates)
    throw BadInput(fmt::format("strategy: {} takes no heuristic", strategy->name));
  const std::string heuristic = Lower(Trim(text.substr(colon + 1)));
  if (heuristic == "own") return {.strategy = strategy, .is_own = true};
  return {strategy, ParseName<Heuristic>(heuristic, "heuristic")};
}

const Strategy& FindStrategy(std::string_view name, Job job) {
  const std::string wanted = Lower(name);
  std::string choices;
  bool exists = false;
  for (const Strategy& strategy : kStrategies) {
    exists |= strategy.name == wanted;
    if (!strategy.Does(job)) continue;
    if (strategy.name == wanted) return strategy;
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", strategy.name);
  }
  const std::string message = fmt::format("strategy: {} is not one for {}; choose from {}",
                                          Quote(name), NameOf(job), choices);
  throw exists ? Unsupported(message) : BadInput(message);
}

}  // namespace decant
