// How far a search will go is rarely known in advance. Where two strategies could each win by a
// wide margin, the one that is quick when lucky runs first, for a fraction of the other's cost.
#include "api/auto.h"

#include <algorithm>

#include "paths/count/estimate.h"
#include "paths/list/strategies.h"
#include "rules/traits.h"
#include "runtime/failure.h"

namespace decant {
namespace {

// An exploration needs three bitmaps; a plan needs a few more, but only if layers grow wide.
bool BitmapFits(double bytes, const Budget& budget) {
  return bytes * 3.5 <= static_cast<double>(budget.free_bytes());
}

// The bitmap of a large puzzle may have far more than 2^64 slots.
uint64_t Patience(double states) {
  return states < static_cast<double>(kEndlessPatience) ? static_cast<uint64_t>(states)
                                                        : kEndlessPatience;
}

// Merely touching a large bitmap costs as much as a small search in a hash table.
uint64_t PatienceForSmallSearch(double bitmap_bytes) { return Patience(bitmap_bytes / 256); }

// In generated states, about a third of the time that the bitmap takes over the whole space. Short
// rows slow it down. With three jugs or fewer, meeting halfway saves too little to try for.
uint64_t PatienceForBidirectional(const Model& model, double bitmap_bytes) {
  const int dimensions = model.jugs() - (ConservesWater(model) ? 2 : 1);
  if (dimensions <= 2) return PatienceForSmallSearch(bitmap_bytes);
  const auto row = static_cast<double>(std::ranges::max(model.capacities) + 1);
  const double moves = 8 * bitmap_bytes * model.MostMovesFromAState();
  return Patience(moves / std::min(1.5 * row, 300.0));
}

}  // namespace

Finding SolveAutomatically(const SolveJob& job, std::string& picked) {
  const Model& model = job.model;
  if (!model.pricing.IsMoves()) {
    picked = "astar";
    return SolveByAStar(job);
  }
  if (ArithmeticApplies(model)) {
    picked = "arithmetic";
    return SolveByArithmetic(job);
  }
  const double bytes = BitmapBytes(model);
  const bool bitmap_fits = BitmapFits(bytes, job.budget);
  const uint64_t small = PatienceForSmallSearch(bytes);
  const uint64_t patience = bitmap_fits ? PatienceForBidirectional(model, bytes) : kEndlessPatience;
  const double goals = CountGoalCandidates(model);
  const bool knows_goals =
      goals <= std::min(kMostGoalCandidates, static_cast<double>(patience) / 4);
  if (!knows_goals || goals > 1) {
    // Listing many goals is wasted on a short plan.
    picked = "bfs";
    const uint64_t first_try = knows_goals   ? static_cast<uint64_t>(goals)
                               : bitmap_fits ? small
                                             : kEndlessPatience;
    if (auto finding = TrySolveByBfs(job, first_try)) return std::move(*finding);
  }
  if (knows_goals) {
    picked = "bidirectional";
    try {
      if (auto finding = TrySolveBidirectionally(job, patience)) return std::move(*finding);
    } catch (const Failure& failure) {
      if (!bitmap_fits || !failure.IsOutOfMemory()) throw;
    }
  }
  picked = "bitmap";
  return SolveByBitmap(job);
}

LayerSizes ExploreAutomatically(const Model& model, Budget& budget, std::string& picked) {
  const double bytes = BitmapBytes(model);
  picked = "bfs";
  const uint64_t patience =
      BitmapFits(bytes, budget) ? PatienceForSmallSearch(bytes) : kEndlessPatience;
  if (auto layers = TryExploreByBfs(model, budget, patience)) return std::move(*layers);
  picked = "bitmap";
  return ExploreByBitmap(model, budget);
}

void ListAutomatically(const ListJob& job, std::string& picked) {
  const Graph& graph = job.graph;
  // Tails pay where many paths share them: under a bound, and in a graph that branches.
  const bool branches = graph.successors.vertices.size() > size_t{graph.size()} * 9 / 2;
  picked = "pruned";
  if (graph.IsBounded() && branches && job.output.WantsOnlyTally() && graph.max_moves >= 10) {
    picked = "join";
  } else if (graph.size() <= kMostOneWordVertices && branches) {
    picked = "bitmask";
  }
  FindStrategy(picked, Job::kAll).list(job);
}

Counts CountAutomatically(const CountJob& job, std::string& picked) {
  const Graph& graph = job.graph;
  const auto run = [&](const char* name) {
    picked = name;
    return FindStrategy(name, Job::kCount).count(job);
  };
  if (IsAcyclic(graph, job.budget)) return run("layers");
  if (IsMadeOfCorridors(graph, job.budget)) return run("corridors");
  if (graph.size() <= 16) return run("memo");

  // Within a factor of ten or so is close enough to choose by.
  const BigCount guess = EstimateCount(graph, {.samples = 4, .population = 16}, job.budget).count;
  if (graph.size() <= kMostSubsetVertices && guess > (BigCount(1) << (graph.size() - 5))) {
    try {
      return run("subsets");
    } catch (const Failure& failure) {
      if (!failure.IsOutOfMemory()) throw;
    }
  }
  const bool can_walk = guess < (graph.IsBounded() ? 100'000'000'000 : 10'000'000'000);
  if (graph.size() <= kMostMemoVertices && !(can_walk && graph.IsBounded())) {
    // Beyond some 10^24 solutions only a graph of a lucky shape can be counted, and then quickly.
    const bool is_hopeful = !can_walk && guess < (BigCount(1) << 80);
    picked = "memo";
    if (auto counts = TryCountByMemo(job, is_hopeful ? UINT64_MAX : 1'000'000))
      return std::move(*counts);
  }
  if (guess < BigCount(1) << 50) return run("walk");
  throw Failure(Status::kLimit, "memory",
                "there are too many solutions for an exact count to fit in memory");
}

}  // namespace decant
