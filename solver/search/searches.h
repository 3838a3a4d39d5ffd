// The searches: for one plan, over the whole space, and for the graph of the solutions. Each
// technique has a folder here, and each search a row in schedule/strategy_table.h. All throw
// Failure at a limit.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/predecessor_graph.h"
#include "heuristics/guide.h"
#include "model/relabeling.h"
#include "runtime/budget.h"
#include "search/incumbent.h"
#include "state/tracer.h"

namespace decant {

struct SolveJob {
  // For `auto`, which neither traces nor takes a user's heuristic.
  SolveJob On(const Model& other) const {
    return {other, budget, incumbent, needs_plan, sorts_equal_jugs, heuristic};
  }
  // For a forward search.
  Guide MakeGuide() const {
    return own_heuristic != nullptr ? Guide(model, *own_heuristic, budget)
                                    : Guide(model, heuristic, budget);
  }

  const Model& model;
  Budget& budget;
  Incumbent& incumbent;
  bool needs_plan = true;
  bool sorts_equal_jugs = false;
  Heuristic heuristic = Heuristic::kAuto;
  int64_t width = 0;  // For `beam`. 0: it grows.
  double weight = 1;  // Of the heuristic, for forward `astar`. kAnyFactor makes it greedy.
  Tracer* tracer = nullptr;
  const CostEstimate* own_heuristic = nullptr;
};

struct ExploreJob {
  const Model& model;  // With no goal.
  Budget& budget;
  // Gets each state that `bfs` explores, and its distance.
  const std::function<void(const State&, int64_t)>* visit = nullptr;
  State* farthest = nullptr;  // Is set to a state of the last layer.
};

inline constexpr double kEverySolution = std::numeric_limits<double>::infinity();

// However a graph is built, it comes out the same. That of the optimal solutions is acyclic, and
// under a bound on moves a state may stand in it more than once.
struct GraphJob {
  const Model& model() const { return puzzle.model; }
  // The model under the job's own bound on moves.
  Model Bounded() const {
    Model bounded = puzzle.model;
    bounded.max_moves = max_moves;
    return bounded;
  }

  const Relabeling& puzzle;  // The search is on its model, and the graph has the original amounts.
  Budget& budget;
  Incumbent& incumbent;
  GuideCache& guides;
  bool optimal = false;  // Then max_moves is the puzzle's.
  int64_t max_moves = puzzle.model.max_moves;
  bool shortcuts = true;
  Heuristic heuristic = Heuristic::kAuto;
  Traversal traversal = Traversal::kBreadthFirst;
  // The graph may lack all but the first so many solutions, in move order. Then max_moves must be
  // at most one more than the fewest that a solution has.
  double wanted = kEverySolution;
};

// How many states are first reached after 0, 1, 2... moves.
using LayerSizes = std::vector<uint64_t>;

// The layers go to the caller, so the budget cannot own them; it must still have room for them.
inline void AddLayer(LayerSizes& layers, uint64_t size, const Budget& budget) {
  if (layers.size() == layers.capacity()) {
    budget.Require(3.0 * sizeof(uint64_t) * static_cast<double>(layers.size()));
  }
  layers.push_back(size);
}

// plain/
Finding SolveByBfs(const SolveJob& job);
Finding SolveByDfs(const SolveJob& job);
Finding SolveByIddfs(const SolveJob& job);
Finding SolveByIdaStar(const SolveJob& job);
LayerSizes ExploreByBfs(const ExploreJob& job);
LayerSizes ExploreByDfs(const ExploreJob& job);
// Visits every state within the bound. It finds the optimal solutions only if cost follows moves.
Graph BuildWholeGraph(const GraphJob& job);
// The solutions within the space's bound on moves, as far as they are wanted. The searches that
// build such a graph differ only in their filters.
template <class Key>
Graph BuildFilteredGraph(const GraphJob& job, const Space<Key>& space, StateFilter<Key> filter);

// best_first/
Finding SolveByDijkstra(const SolveJob& job);
Finding SolveByAStar(const SolveJob& job);
Finding SolveFromBothEndsByCost(const SolveJob& job);
Graph BuildGraphByAStar(const GraphJob& job);
Graph BuildOptimalGraphFromBothEnds(const GraphJob& job);
// How many goal states `bi-astar` may start from. Their labels take about 1.5 GB.
inline constexpr double kMostGoalStates = 1 << 25;

// bidirectional/
Finding SolveBidirectionally(const SolveJob& job);
// Of the solutions within the job's bound on moves, whatever they cost.
Graph BuildGraphByLens(const GraphJob& job);

// bitmap/
Finding SolveByBitmap(const SolveJob& job);
LayerSizes ExploreByBitmap(const ExploreJob& job);
// What it needs before it has searched anything.
double BitmapBytes(const Model& model);
// It holds amounts in 32 bits, which an `inf` vessel may pass.
bool BitmapTakes(const Model& model);

// arithmetic/
Finding SolveByArithmetic(const SolveJob& job);
// Three jugs that only pour, or two.
bool ArithmeticApplies(const Model& model);

// potentials/. These give an optimal plan, or one that the job's incumbent accepts.
Finding SolveByPotentials(const SolveJob& job);
Finding SolveByBeam(const SolveJob& job);
Graph BuildGraphByPotentials(const GraphJob& job);
// Why they do not take the puzzle, as the end of a sentence; or nothing if they do.
std::string_view UnlessPotentialsApply(const Model& model);

}  // namespace decant
