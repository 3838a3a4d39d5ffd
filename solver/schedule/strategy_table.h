// The one table of strategies. It feeds the schedules, the command line, the cross-checks and the
// benchmarks. Outside this folder, read it through strategy.h.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "paths/count/counters.h"
#include "paths/list/listers.h"
#include "rules/traits.h"
#include "schedule/schedules.h"
#include "state/goal_states.h"

namespace decant {

inline std::string_view Unless(bool applies, std::string_view why) { return applies ? "" : why; }

inline std::string_view UnlessCostFollowsMoves(const SolveJob& job) {
  return Unless(CostFollowsMoves(job.model),
                "finds the fewest moves, not the least cost; try astar");
}

inline std::string_view UnlessBitmapTakes(const ExploreJob& job) {
  return Unless(BitmapTakes(job.model), "takes no vessel that may hold more than 10^9");
}

inline std::string_view UnlessBitmapSolves(const SolveJob& job) {
  return BitmapTakes(job.model) ? UnlessCostFollowsMoves(job)
                                : UnlessBitmapTakes({job.model, job.budget});
}

inline std::string_view UnlessGoalsCanBeListed(const SolveJob& job) {
  return Unless(CountGoalCandidates(job.model) <= kMostGoalStates,
                "needs a goal that at most about 33 million states could meet");
}

inline std::string_view UnlessPotentials(const SolveJob& job) {
  return UnlessPotentialsApply(job.model);
}

inline std::string_view UnlessArithmetic(const SolveJob& job) {
  return Unless(ArithmeticApplies(job.model), "takes three jugs that only pour, or two jugs");
}

inline std::string_view UnlessInOneWord(const ListJob& job) {
  return Unless(job.graph.size() <= kMostOneWordVertices,
                "takes puzzles with at most 64 states between the start and the goal");
}

inline std::string_view UnlessAcyclic(const CountJob& job) {
  return Unless(IsAcyclic(job.graph, job.budget),
                "takes --optimal, or puzzles where no state can be reached again");
}

inline std::string_view UnlessCorridors(const CountJob& job) {
  return Unless(job.roots.IsWhole() && CountHubs(job.graph, job.budget),
                "takes three jugs that only pour, or two with a tap");
}

inline std::string_view UnlessSubsetsFit(const CountJob& job) {
  return Unless(job.graph.size() <= kMostSubsetVertices,
                "takes puzzles with at most 40 states between the start and the goal");
}

inline std::string_view UnlessMemoFits(const CountJob& job) {
  return Unless(job.graph.size() <= kMostMemoVertices,
                "takes puzzles with at most 1024 states between the start and the goal");
}

inline std::string_view UnlessLensApplies(const GraphJob& job) {
  return Unless(
      job.heuristic != Heuristic::kPotentials && (!job.optimal || CostFollowsMoves(job.model())),
      "counts moves, and is guided forward");
}

inline constexpr auto kStrategies = std::to_array<Strategy>({
    {.name = "auto",
     .summary = "runs the strategies that suit the puzzle, by turns",
     .solve = {.schedule = ScheduleSolve},
     .explore = {.schedule = ScheduleExplore},
     .list = {.schedule = ScheduleList},
     .count = {.schedule = ScheduleCount},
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
     .graph = {BuildGraphByAStar},
     .is_traceable = true,
     .takes_heuristic = true,
     .takes_factor = true},
    {.name = "bi-astar",
     .summary = "A* from the start and from the goal",
     .solve = {SolveFromBothEndsByCost, UnlessGoalsCanBeListed},
     .graph = {BuildOptimalGraphFromBothEnds},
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
     .takes_factor = true,
     .takes_width = true},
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
     .list = {.schedule = ScheduleList},
     .count = {.schedule = ScheduleCount},
     .graph = {BuildGraphByBoundedLens, UnlessLensApplies}},
    // Only a stage, since it does none of the user's jobs.
    {.name = "graph", .graph = {BuildWholeGraph}},
});

// For a stage. A name that is not in the table does not compile.
consteval const Strategy* Row(std::string_view name) {
  return &kStrategies.at(std::ranges::find(kStrategies, name, &Strategy::name) -
                         kStrategies.begin());
}

}  // namespace decant
