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

namespace decant {

// The end of a finished search: a plan, or proof that there is none.
struct Finding {
  static Finding Plan(std::vector<Move> moves, bool optimal) {
    return {.solved = true, .optimal = optimal, .moves = std::move(moves)};
  }
  static Finding None(uint64_t states, bool cut_by_bound) {
    return {.states = states, .cut_by_bound = cut_by_bound};
  }

  bool solved = false;
  bool optimal = false;
  std::vector<Move> moves{};
  std::optional<int64_t> length_only{};  // Set where the plan was not wanted and not written out.
  uint64_t states = 0;
  bool cut_by_bound = false;
};

struct SolveJob {
  const Model& model;
  Budget& budget;
  bool needs_plan = true;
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
Finding SolveByArithmetic(const SolveJob& job);

LayerSizes ExploreByBfs(const Model& model, Budget& budget);
LayerSizes ExploreByDfs(const Model& model, Budget& budget);
LayerSizes ExploreByBitmap(const Model& model, Budget& budget);

// For `auto`: the same searches, abandoned after generating about `patience` states.
inline constexpr uint64_t kEndlessPatience = std::numeric_limits<uint64_t>::max();
std::optional<Finding> TrySolveByBfs(const SolveJob& job, uint64_t patience);
std::optional<LayerSizes> TryExploreByBfs(const Model& model, Budget& budget, uint64_t patience);
// A layer that would generate `worth_scouting` states is searched for a meeting before it is
// stored.
std::optional<Finding> TrySolveBidirectionally(const SolveJob& job, uint64_t patience,
                                               uint64_t worth_scouting = 750'000);

bool ArithmeticApplies(const Model& model);

// How many states a backward search would have to test, to find the goals to start from.
double CountGoalCandidates(const Model& model);
inline constexpr double kMostGoalCandidates = 1 << 22;

// What `bitmap` needs before it has searched anything.
double BitmapBytes(const Model& model);

}  // namespace decant
