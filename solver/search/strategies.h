// The searches for one plan, or over the whole space. Each lives in its own file, throws Failure
// at a limit, and has a row in api/strategy_table.cc.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "model/model.h"
#include "runtime/budget.h"
#include "state/tracer.h"

namespace decant {

// The end of a finished search: a plan, or proof that there is none.
struct [[nodiscard]] Finding {
  static Finding Plan(std::vector<Move> moves, bool optimal) {
    return {.solved = true, .optimal = optimal, .moves = std::move(moves)};
  }
  static Finding None(uint64_t states, bool cut_by_bound) {
    return {.states = states, .cut_by_bound = cut_by_bound};
  }

  Effort EffortBy(const Pricing& pricing) const {
    Effort effort = effort_only.value_or(Effort());
    for (const Move& move : moves) effort = effort + pricing.EffortOf(move);
    return effort;
  }
  int64_t length() const { return effort_only ? effort_only->moves : std::ssize(moves); }

  bool solved = false;
  bool optimal = false;
  std::vector<Move> moves{};
  std::optional<Effort> effort_only{};  // Set where the plan was not wanted and not written out.
  uint64_t states = 0;
  bool cut_by_bound = false;
};

class Guide;
class Incumbent;

// Exploring takes the same, with no goal and no incumbent.
struct SolveJob {
  // For `auto`, which neither traces nor takes a user's heuristic.
  SolveJob On(const Model& other) const {
    return {other, budget, needs_plan, sorts_equal_jugs, heuristic, incumbent};
  }

  const Model& model;
  Budget& budget;
  bool needs_plan = true;
  bool sorts_equal_jugs = false;
  Heuristic heuristic = Heuristic::kAuto;
  Incumbent* incumbent = nullptr;
  int64_t width = 0;  // For `beam`. 0: it grows.
  double weight = 1;  // Of the heuristic, for forward `astar`. kAnyFactor makes it greedy.
  Tracer* tracer = nullptr;
  const CostEstimate* own_heuristic = nullptr;
  // Gets each state that `bfs` explores, and its distance.
  const std::function<void(const State&, int64_t)>* visit = nullptr;
  State* farthest = nullptr;  // Exploring sets it to a state of the last layer.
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

Finding SolveByBfs(const SolveJob& job);
Finding SolveByDfs(const SolveJob& job);
Finding SolveByIddfs(const SolveJob& job);
Finding SolveByIdaStar(const SolveJob& job);
Finding SolveByDijkstra(const SolveJob& job);
Finding SolveByAStar(const SolveJob& job);
Finding SolveBidirectionally(const SolveJob& job);
Finding SolveByBitmap(const SolveJob& job);
Finding SolveFromBothEndsByCost(const SolveJob& job);
Finding SolveByArithmetic(const SolveJob& job);

LayerSizes ExploreByBfs(const SolveJob& job);
LayerSizes ExploreByDfs(const SolveJob& job);
LayerSizes ExploreByBitmap(const SolveJob& job);

// A run of forced moves is walked this many at a time before the rest is left to arithmetic. With 0
// a test can hold the arithmetic to a plain search on small puzzles.
Finding SolveByArithmetic(const SolveJob& job, int64_t most_walked);

// Three jugs that only pour, or two.
bool ArithmeticApplies(const Model& model);

// What `bitmap` needs before it has searched anything.
double BitmapBytes(const Model& model);
// It holds amounts in 32 bits, which an `inf` vessel may pass.
bool BitmapTakes(const Model& model);

// How many goal states `bi-astar` may start from. Their labels take about 1.5 GB.
inline constexpr double kMostGoalStates = 1 << 25;

// The job's heuristic, for a forward search.
Guide MakeGuide(const SolveJob& job);

}  // namespace decant
