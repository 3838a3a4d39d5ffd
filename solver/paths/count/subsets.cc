// `subsets`: counts the paths that use each set of states and end at each of them, from smaller
// sets to larger. A row holds those counts for one end, one set of high vertices and every set of
// low ones (subset_plan.h), so nearly all the work is adding rows. Only two layers of rows are
// alive at once, and a count for which those are too large runs in pieces (pieces.h).
//
// With the moves S>A, S>B, A>B, B>A, A>C, B>C and C>goal, one path uses {A} and one {B}. One uses
// {A, B} and ends at A, and one at B. So two use {A, B, C} and end at C, beside one each for {A, C}
// and {B, C}: four solutions.

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <mutex>
#include <vector>

#include "base/failure.h"
#include "paths/count/counters.h"
#include "paths/count/subset_rows.h"
#include "runtime/simd.h"
#include "runtime/workers.h"

namespace decant {

namespace {

constexpr size_t kSetsPerTask = 64;

// By length. A piece may give negative counts.
using SignedCounts = std::array<BigCount, kMostSubsetVertices>;

struct PieceJob {
  const CountJob& job;
  const Pieces& pieces;
  uint32_t subset = 0;
  Slabs& slabs;
  int workers = 1;
  SubsetPlan plan{job.graph, pieces, subset};
};

template <class Entry>
class SubsetCounter {
 public:
  using Rows = SubsetRows<Entry>;
  using Ending = SubsetEnding<Entry>;

  SubsetCounter(const PieceJob& piece, SignedCounts& counts)
      : piece_(piece), counts_(counts), workers_(piece.workers) {
    for (int layer = 0; layer <= piece.plan.layers + 1; ++layer) layers_.emplace_back(&budget_);
  }

  void AddRoots() {
    // The start has no place in the plan, so every root needs at least one move.
    const Prefixes& roots = piece_.job.roots;
    if (roots.IsWhole() && !graph_.IsGoal(kStart)) {
      for (const Vertex next : graph_.successors[kStart]) AddRoot(std::array{kStart, next});
    } else {
      for (size_t root = 0; root < roots.size(); ++root) AddRoot(roots[root]);
    }
  }

  template <class Narrow>
  void TakeOver(const SubsetCounter<Narrow>& narrow) {
    for (size_t layer = 0; layer < layers_.size(); ++layer) {
      for (const auto& [high_set, row, vertex, low_set] : narrow.layers()[layer]) {
        layers_[layer].push_back(
            {high_set, row == nullptr ? nullptr : WorkerOf(0).NewRow(), vertex, low_set});
        if (row != nullptr) std::ranges::copy(*row, layers_[layer].back().row->begin());
      }
    }
  }

  // Returns false if it stopped between two layers, for wider entries to take over.
  bool Run(bool may_stop) {
    for (int high = 0; high <= piece_.plan.layers && high < graph_.max_moves; ++high) {
      if (layers_[high].empty()) continue;
      if (may_stop && std::ranges::any_of(
                          workers_, [](const auto& rows) { return rows && rows->IsNearlyFull(); }))
        return false;
      ExtendLayer(high);
    }
    return true;
  }

  const std::vector<Vector<Ending>>& layers() const { return layers_; }

 private:
  Rows& WorkerOf(int index) {
    if (!workers_[index]) {
      // From the Budget, which reuses the room of widely aligned blocks.
      workers_[index] = std::allocate_shared<Rows>(std::pmr::polymorphic_allocator<>(&budget_),
                                                   piece_.plan, piece_.slabs, budget_);
    }
    return *workers_[index];
  }

  void AddRoot(Path root) {
    constexpr uint64_t kLowMask = (uint64_t{1} << Rows::kLow) - 1;
    const SubsetPlan& plan = piece_.plan;
    uint64_t set = 0;
    for (const Vertex vertex : root.subspan(1)) {
      if (graph_.IsGoal(vertex)) continue;
      if (plan.position[vertex] < 0) return;
      set = plan.After(set, plan.position[vertex]);
    }
    if (graph_.IsGoal(root.back())) return AddSolutions(MovesOf(root), set, 1);
    layers_[MovesOf(root) - std::popcount(set & kLowMask)].push_back(
        {set & ~kLowMask, nullptr, plan.position[root.back()],
         static_cast<uint32_t>(set & kLowMask)});
  }

  void AddSolutions(int length, uint64_t set, WidestEntry count) {
    if (count == 0 || length > graph_.max_moves) return;
    const BigCount walks =
        FromWords(std::array{static_cast<Limb>(count), static_cast<Limb>(count >> 64)});
    const std::lock_guard lock(counts_mutex_);
    counts_[length] += walks * long{piece_.pieces.Weight(piece_.subset, SubsetPlan::VisitsOf(set))};
  }

  void ExtendLayer(int high) {
    Vector<Ending> layer = std::move(layers_[high]);
    std::ranges::sort(layer, {}, &Ending::high_set);
    const std::vector<size_t> cuts = CutIntoTasks(layer);
    RunTasks(budget_, piece_.workers, cuts.size() - 1, [&](int worker, size_t task) {
      const auto endings = std::span(layer).subspan(cuts[task], cuts[task + 1] - cuts[task]);
      Rows& rows = WorkerOf(worker);
      const auto extend = [&] { return rows.Extend(endings); };
      decltype(extend()) by_size{};
      if constexpr (sizeof(Entry) <= 8) {
        by_size = WithWidestVectors(extend);
      } else {
        by_size = extend();
      }
      for (int low = 0; low <= Rows::kLow; ++low)
        AddSolutions(high + low + 1, endings[0].high_set, by_size[low]);
    });
    for (const auto& rows : workers_) {
      if (!rows) continue;
      layers_[high + 1].insert(layers_[high + 1].end(), rows->next_layer.begin(),
                               rows->next_layer.end());
      rows->next_layer.clear();
    }
  }

  // A task's sets must all have the same number of visits to pivots, which fixes their weight.
  static std::vector<size_t> CutIntoTasks(const Vector<Ending>& layer) {
    std::vector<size_t> cuts{0};
    for (size_t index = 1, sets = 0; index < layer.size(); ++index) {
      const uint64_t set = layer[index].high_set;
      const uint64_t before = layer[index - 1].high_set;
      if (set == before) continue;
      if (++sets % kSetsPerTask == 0 || SubsetPlan::VisitsOf(set) != SubsetPlan::VisitsOf(before))
        cuts.push_back(index);
    }
    cuts.push_back(layer.size());
    return cuts;
  }

  const PieceJob& piece_;
  const Graph& graph_ = piece_.job.graph;
  Budget& budget_ = piece_.job.budget;
  SignedCounts& counts_;
  std::mutex counts_mutex_;
  std::vector<std::shared_ptr<Rows>> workers_;
  std::vector<Vector<Ending>> layers_;  // By the number of visits to high vertices.
};

// Goes on with each of the wider types in turn, where the entries are about to need it.
template <class Entry, class... Wider>
void Finish(std::unique_ptr<SubsetCounter<Entry>> counter, const PieceJob& piece,
            SignedCounts& counts) {
  if (counter->Run(/*may_stop=*/sizeof...(Wider) > 0)) return;
  if constexpr (sizeof...(Wider) > 0) {
    auto wider = std::make_unique<SubsetCounter<std::tuple_element_t<0, std::tuple<Wider...>>>>(
        piece, counts);
    wider->TakeOver(*counter);
    counter.reset();
    Finish<Wider...>(std::move(wider), piece, counts);
  }
}

template <class Entry, class... Wider>
SignedCounts CountPiece(const PieceJob& piece) {
  try {
    SignedCounts counts;
    auto counter = std::make_unique<SubsetCounter<Entry>>(piece, counts);
    counter->AddRoots();
    Finish<Entry, Wider...>(std::move(counter), piece, counts);
    return counts;
  } catch (const RowOverflow&) {
    if constexpr (sizeof...(Wider) > 0) return CountPiece<Wider...>(piece);
    throw Unsupported("the count is too large for subsets");
  }
}

}  // namespace

Counts CountPieces(const CountJob& job, const Pieces& pieces) {
  assert(job.graph.size() <= kMostSubsetVertices);
  SignedCounts sums;
  Slabs slabs(job.budget);
  const int workers = AffordableWorkers(job.budget);
  for (const uint32_t subset : pieces.subsets) {
    const SignedCounts part =
        CountPiece<uint32_t, uint64_t, WidestEntry>({job, pieces, subset, slabs, workers});
    for (size_t length = 0; length < sums.size(); ++length) sums[length] += part[length];
  }
  Counts counts(job.budget);
  for (size_t length = 0; length < sums.size(); ++length) {
    counts.total += sums[length];
    counts.by_length.Add(length, BigCount(abs(sums[length])));
    counts.is_negative.push_back(sums[length] < 0);
  }
  return counts;
}

Counts CountBySubsets(const CountJob& job) {
  const int most_pivots =
      std::min(Pieces::kMostPivots,
               static_cast<int>(InnerVertices(job.graph).size()) - SubsetPlan::kLowVertices);
  // The largest piece runs first, so an attempt with too few pivots runs out of memory early. Three
  // more pivots cut the memory needed to about a fifth.
  for (int pivots = 0;; pivots = std::min(most_pivots, std::max(4, pivots + 3))) {
    try {
      return CountPieces(job, Pieces::Of(job.graph, pivots));
    } catch (const Failure& failure) {
      if (!failure.IsOutOfRoom() || pivots >= most_pivots) throw;
    }
  }
}

}  // namespace decant
