#include "api/strategy_table.h"

#include <algorithm>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"
#include "paths/count/strategies.h"
#include "paths/list/strategies.h"
#include "rules/traits.h"
#include "search/backward.h"
#include "state/goal_states.h"

namespace decant {
namespace {

std::string_view Unless(bool applies, std::string_view why) { return applies ? "" : why; }

std::string_view UnlessCostFollowsMoves(const SolveJob& job) {
  return Unless(CostFollowsMoves(job.model),
                "finds the fewest moves, not the least cost; try astar");
}

std::string_view UnlessBitmapTakes(const SolveJob& job) {
  return Unless(BitmapTakes(job.model), "takes no vessel that may hold more than 10^9");
}

std::string_view UnlessBitmapSolves(const SolveJob& job) {
  return BitmapTakes(job.model) ? UnlessCostFollowsMoves(job) : UnlessBitmapTakes(job);
}

std::string_view UnlessGoalsCanBeListed(const SolveJob& job) {
  return Unless(CountGoalCandidates(job.model) <= kMostGoalStates,
                "needs a goal that at most about 33 million states could meet");
}

std::string_view UnlessPotentials(const SolveJob& job) { return UnlessPotentialsApply(job.model); }

std::string_view UnlessArithmetic(const SolveJob& job) {
  return Unless(ArithmeticApplies(job.model), "takes three jugs that only pour, or two jugs");
}

std::string_view UnlessInOneWord(const ListJob& job) {
  return Unless(job.graph.size() <= kMostOneWordVertices,
                "takes puzzles with at most 64 states between the start and the goal");
}

std::string_view UnlessAcyclic(const CountJob& job) {
  return Unless(IsAcyclic(job.graph, job.budget),
                "takes --optimal, or puzzles where no state can be reached again");
}

std::string_view UnlessCorridors(const CountJob& job) {
  return Unless(job.roots.IsWhole() && CountHubs(job.graph, job.budget),
                "takes three jugs that only pour, or two with a tap");
}

std::string_view UnlessSubsetsFit(const CountJob& job) {
  return Unless(job.graph.size() <= kMostSubsetVertices,
                "takes puzzles with at most 40 states between the start and the goal");
}

std::string_view UnlessMemoFits(const CountJob& job) {
  return Unless(job.graph.size() <= kMostMemoVertices,
                "takes puzzles with at most 1024 states between the start and the goal");
}

constexpr auto kStrategies = std::to_array<Strategy>({
    {.name = "auto",
     .summary = "runs the strategies that suit the puzzle, by turns",
     .delegates = true,
     .takes_factor = true,
     .merges_equal_jugs = true},
    {.name = "bfs",
     .summary = "breadth-first search in a hash map; lists by walking back from the goals",
     .solve = {SolveByBfs, UnlessCostFollowsMoves},
     .explore = {ExploreByBfs},
     .list = {ListByWalkingBack},
     .is_traceable = true},
    {.name = "dfs",
     .summary = "depth-first search; lists by backtracking",
     .optimal = false,
     .for_comparison = true,
     .solve = {SolveByDfs},
     .explore = {ExploreByDfs},
     .list = {ListByBacktracking},
     .traversal = Traversal::kDepthFirst,
     .is_traceable = true},
    {.name = "iddfs",
     .summary = "iterative deepening: depth-first search, one move deeper each time",
     .for_comparison = true,
     .solve = {SolveByIddfs, UnlessCostFollowsMoves},
     .list = {ListByDeepening},
     .traversal = Traversal::kDepthFirst,
     .is_traceable = true},
    {.name = "bfs-paths",
     .summary = "breadth-first search over partial paths, which it keeps in a queue",
     .for_comparison = true,
     .list = {ListByQueueOfPaths}},
    {.name = "pruned",
     .summary = "backtracking on all cores that never steps out of reach of the goal",
     .list = {ListByPrunedWalk}},
    {.name = "join",
     .summary = "as pruned, but takes the last moves of each solution from a table",
     .list = {ListByJoin}},
    {.name = "bitmask",
     .summary = "backtracking with the visited states in one word, for up to 64 states",
     .list = {ListInOneWord, UnlessInOneWord}},
    {.name = "bitmap",
     .summary = "breadth-first search with one bit for each possible state, on all cores",
     .solve = {SolveByBitmap, UnlessBitmapSolves},
     .explore = {ExploreByBitmap, UnlessBitmapTakes}},
    {.name = "bidirectional",
     .summary = "breadth-first search from the start and from the goal",
     .solve = {SolveBidirectionally, UnlessCostFollowsMoves}},
    {.name = "dijkstra",
     .summary = "Dijkstra's algorithm: the cheapest state first",
     .for_comparison = true,
     .solve = {SolveByDijkstra},
     .is_traceable = true},
    {.name = "astar",
     .summary = "A*, guided by --heuristic; with --within, weighted A*",
     .solve = {SolveByAStar},
     .is_traceable = true,
     .takes_heuristic = true,
     .takes_factor = true},
    {.name = "bi-astar",
     .summary = "A* from the start and from the goal",
     .solve = {SolveFromBothEndsByCost, UnlessGoalsCanBeListed},
     .fixed_heuristic = Heuristic::kReceivers},
    {.name = "idastar",
     .summary = "IDA*: depth-first search under a rising bound on the cost",
     .for_comparison = true,
     .solve = {SolveByIdaStar},
     .is_traceable = true,
     .takes_heuristic = true},
    {.name = "beam",
     .summary = "beam search from the goal, for a good plan where the optimum is out of reach",
     .optimal = false,
     .solve = {SolveByBeam, UnlessPotentials},
     .fixed_heuristic = Heuristic::kPotentials,
     .takes_factor = true},
    {.name = "arithmetic",
     .summary = "logarithmic time, for three jugs that only pour or any two",
     .solve = {SolveByArithmetic, UnlessArithmetic}},
    {.name = "layers",
     .summary = "linear time, for --optimal and graphs with no cycle",
     .count = {CountWithoutCycles, UnlessAcyclic}},
    {.name = "corridors",
     .summary = "near-linear time, for three jugs that only pour or two with a tap",
     .count = {CountByCorridors, UnlessCorridors}},
    {.name = "subsets",
     .summary = "dynamic programming over the set of states used, for up to 40 states",
     .count = {CountBySubsets, UnlessSubsetsFit}},
    {.name = "memo",
     .summary = "memoises on the set of states still usable, for up to 1024 states",
     .count = {CountByMemo, UnlessMemoFits}},
    {.name = "walk", .summary = "visits every solution", .count = {CountByWalking}},
    {.name = "lens",
     .summary = "as auto, but always finds the states of short solutions by two-way search",
     .for_comparison = true,
     .insists_on_the_lens = true,
     .delegates = true},
});

// Those that do the job, or all of them.
std::string NamesOfStrategies(std::optional<Job> job) {
  std::string names;
  for (const Strategy& strategy : kStrategies) {
    if (!job || strategy.Does(*job)) names.append(names.empty() ? "" : ", ").append(strategy.name);
  }
  return names;
}

// One word after the colon of a strategy's name.
void ReadSetting(const Strategy& strategy, const std::string& word, SolveOptions& options,
                 const std::map<std::string, OwnHeuristic>& own) {
  double factor = 0;
  const bool is_number = absl::SimpleAtod(word, &factor);
  if (strategy.name == "beam" && word.find_first_not_of("0123456789") == std::string::npos) {
    options.width = ParseNumber(word, "width", 1);
  } else if (!own.contains(word) && (is_number || word == "any")) {
    if (!strategy.takes_factor) {
      throw BadInput(
          fmt::format("strategy: {} takes no factor; auto, astar and beam do", strategy.name));
    }
    options.within = is_number ? factor : kAnyFactor;
  } else if (!strategy.takes_heuristic && !strategy.delegates) {
    throw BadInput(fmt::format("strategy: {} takes no heuristic", strategy.name));
  } else if (own.contains(word)) {
    options.own_heuristic = own.at(word);
  } else if (word == "own") {
    throw BadInput(fmt::format("strategy: {}:own needs a heuristic of your own", strategy.name));
  } else {
    options.heuristic = ParseName<Heuristic>(word, "heuristic");
  }
}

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
    list.push_back({std::string(strategy.name),
                    std::string(strategy.summary),
                    {},
                    strategy.optimal,
                    strategy.for_comparison,
                    strategy.takes_heuristic || strategy.delegates,
                    strategy.takes_factor});
    std::ranges::copy_if(kJobs, std::back_inserter(list.back().jobs),
                         [&](Job job) { return strategy.Does(job); });
  }
  return list;
}

const Strategy& ChooseStrategy(std::string_view name, SolveOptions& options,
                               const std::map<std::string, OwnHeuristic>& own) {
  const std::vector<std::string> words = absl::StrSplit(Lower(name), ':');
  const auto* strategy = std::ranges::find(kStrategies, Trim(words[0]), &Strategy::name);
  if (strategy == kStrategies.end())
    throw BadInput(
        fmt::format("strategy: {} is not one; choose from {}", Quote(name), NamesOfStrategies({})));
  for (const std::string& word : std::span(words).subspan(1))
    ReadSetting(*strategy, std::string(Trim(word)), options, own);
  return *strategy;
}

const Strategy& FindStrategy(std::string_view name, Job job) {
  const auto* found = std::ranges::find(kStrategies, Lower(name), &Strategy::name);
  const bool exists = found != kStrategies.end();
  if (exists && found->Does(job)) return *found;
  const std::string message = fmt::format("strategy: {} is not one for {}; choose from {}",
                                          Quote(name), NameOf(job), NamesOfStrategies(job));
  throw exists ? Unsupported(message) : BadInput(message);
}

}  // namespace decant
