// `subsets`: counts the paths that use each set of states and end at each of them, from smaller
// sets to larger. A row holds those counts for one end, one set of high vertices and every set of
// low ones (subset_plan.h), so nearly all the work is adding rows. Only two layers of rows are
// alive at once. Entries are 32 bits wide, and the count starts again wider if they could overflow.
//
// With the moves S>A, S>B, A>B, B>A, A>C, B>C and C>goal, one path uses {A} and one {B}. One uses
// {A, B} and ends at A, and one at B. So two use {A, B, C} and end at C, beside one each for {A, C}
// and {B, C}: four solutions.
#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <memory>
#include <vector>

#include "absl/numeric/int128.h"
#include "paths/count/strategies.h"
#include "paths/count/subset_plan.h"
#include "runtime/failure.h"
#include "runtime/workers.h"

namespace decant {
namespace {

constexpr int kLow = SubsetPlan::kLowVertices;
constexpr size_t kEntries = size_t{1} << kLow;
constexpr size_t kLanes = size_t{1} << SubsetPlan::kLaneVertices;
constexpr uint64_t kLowMask = kEntries - 1;
constexpr size_t kSetsPerTask = 64;

struct Overflow : std::exception {};

template <class Visit>
void ForEachBit(uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

BigCount Widen(absl::uint128 value) {
  return (BigCount(absl::Uint128High64(value)) << 64) + absl::Uint128Low64(value);
}

// Entries stay below 2^kSafeBits, so that no sum of them in an Entry, or in a Total, can wrap.
template <class Entry, class Total, int kSafeBits>
class SubsetCounter {
 public:
  SubsetCounter(const CountJob& job, const SubsetPlan& plan)
      : job_(job), plan_(plan), counts_(job.budget) {}

  Counts Count() {
    std::vector<Vector<Ending>> layers;
    for (int high = 0; high <= plan_.size - kLow + 1; ++high) layers.emplace_back(&job_.budget);
    AddRoots(layers);
    std::vector<std::unique_ptr<Worker>> workers(job_.budget.threads());
    for (int high = 0; high <= plan_.size - kLow && high < job_.graph.max_moves; ++high) {
      Vector<Ending> layer = std::move(layers[high]);
      std::ranges::sort(layer, {}, &Ending::high_set);
      const std::vector<size_t> cuts = CutIntoTasks(layer);
      RunTasks(job_.budget, job_.budget.threads(), cuts.size() - 1, [&](int index, size_t task) {
        if (!workers[index]) workers[index] = std::make_unique<Worker>(plan_, job_.budget);
        workers[index]->Extend(std::span(layer).subspan(cuts[task], cuts[task + 1] - cuts[task]));
      });
      for (const auto& worker : workers) {
        if (worker) Collect(*worker, high, layers[high + 1]);
      }
    }
    return std::move(counts_);
  }

 private:
  using Row = std::array<Entry, kEntries>;

  // The paths that end at `vertex`: a row of them, or else the one root with `low_set`.
  struct Ending {
    uint64_t high_set;
    Row* row;
    int vertex;
    uint32_t low_set;
  };

  class Worker {
   public:
    Worker(const SubsetPlan& plan, Budget& budget)
        : next_layer(&budget), plan_(plan), meter_(budget), slabs_(&budget), spare_(&budget) {}

    void Extend(std::span<const Ending> endings) {
      while (!endings.empty()) {
        const uint64_t high_set = endings.front().high_set;
        uint64_t ends = 0;
        std::vector<Ending> roots;
        for (; !endings.empty() && endings.front().high_set == high_set;
             endings = endings.subspan(1)) {
          const Ending& ending = endings.front();
          if (ending.row == nullptr) {
            roots.push_back(ending);
          } else {
            rows_[ending.vertex] = ending.row;
            ends |= uint64_t{1} << ending.vertex;
          }
        }
        ExtendSet(high_set, ends, roots);
      }
    }

    Vector<Ending> next_layer;
    std::array<Total, kEntries> finished{};  // Solutions in this layer, by their low set.

   private:
    void ExtendSet(uint64_t high_set, uint64_t ends, const std::vector<Ending>& roots) {
      for (const Ending& root : roots) {
        if (root.vertex < kLow) continue;
        if (((ends >> root.vertex) & 1) == 0) (rows_[root.vertex] = NewRow())->fill(0);
        ends |= uint64_t{1} << root.vertex;
        ++(*rows_[root.vertex])[root.low_set];
      }
      for (int low = 0; low < kLow; ++low) SumRows(plan_.predecessors[low] & ends, entering_[low]);
      for (const Ending& root : roots) {
        if (root.vertex < kLow) ++entering_[root.vertex][root.low_set ^ (1U << root.vertex)];
      }
      WalkAmongLowVertices();

      ForEachBit((ends | kLowMask) & plan_.next_to_goals, [&](int vertex) {
        for (uint32_t move = 0; move < plan_.moves_to_goals[vertex]; ++move) {
          for (size_t entry = 0; entry < kEntries; ++entry)
            finished[entry] += (*rows_[vertex])[entry];
        }
      });
      ForEachBit(plan_.VerticesThatCanFinish(high_set) & ~kLowMask, [&](int vertex) {
        const uint64_t sources = plan_.predecessors[vertex] & (ends | kLowMask);
        if (sources == 0) return;
        Row* row = NewRow();
        SumRows(sources, *row);
        meter_.Generated();
        if (CheckRow(*row)) {
          next_layer.push_back({high_set | (uint64_t{1} << vertex), row, vertex, 0});
        } else {
          spare_.push_back(row);
        }
      });
      ForEachBit(ends, [&](int vertex) { spare_.push_back(rows_[vertex]); });
      meter_.Expanded(std::popcount(ends));
    }

    // Fills the low vertices' rows, smaller sets first, from the paths entering them.
    void WalkAmongLowVertices() {
      const auto arrivals = [&](int low, size_t offset) {
        std::array<Entry, kLanes> sum{};
        std::copy_n(&entering_[low][offset], kLanes, sum.begin());
        ForEachBit(plan_.predecessors[low] & kLowMask, [&](int before) {
          for (size_t lane = 0; lane < kLanes; ++lane)
            sum[lane] += low_rows_[before][offset + lane];
        });
        return sum;
      };
      const auto enter_lane = [&]<int kVertex>(size_t offset) {
        constexpr size_t kBit = size_t{1} << kVertex;
        const auto sum = arrivals(kVertex, offset);
        for (size_t lane = 0; lane < kLanes; ++lane) {
          low_rows_[kVertex][offset + lane] = (lane & kBit) != 0 ? sum[lane ^ kBit] : 0;
        }
      };
      for (size_t offset = 0; offset < kEntries; offset += kLanes) {
        // Entries for sets without the vertex itself are never written, and stay 0.
        ForEachBit(offset, [&](int low) {
          std::ranges::copy(arrivals(low, offset ^ (size_t{1} << low)), &low_rows_[low][offset]);
        });
        // Each round puts right the sets with one more lane vertex.
        for (int round = plan_.lanes_are_linked ? SubsetPlan::kLaneVertices : 1; round > 0;
             --round) {
          enter_lane.template operator()<0>(offset);
          enter_lane.template operator()<1>(offset);
          enter_lane.template operator()<2>(offset);
        }
      }
      for (int low = 0; low < kLow; ++low) CheckRow(*(rows_[low] = &low_rows_[low]));
    }

    void SumRows(uint64_t vertices, Row& sum) const {
      if (vertices == 0) return sum.fill(0);
      sum = *rows_[std::countr_zero(vertices)];
      ForEachBit(vertices & (vertices - 1), [&](int vertex) {
        const Row& row = *rows_[vertex];
        for (size_t entry = 0; entry < kEntries; ++entry) sum[entry] += row[entry];
      });
    }

    // Returns whether it holds any path.
    static bool CheckRow(const Row& row) {
      Entry all = 0;
      for (const Entry entry : row) all |= entry;
      if ((all >> kSafeBits) != 0) throw Overflow();
      return all != 0;
    }

    Row* NewRow() {
      if (spare_.empty()) {
        for (Row& row : slabs_.emplace_back(size_t{8} << std::min<size_t>(slabs_.size(), 8)))
          spare_.push_back(&row);
      }
      Row* row = spare_.back();
      spare_.pop_back();
      return row;
    }

    const SubsetPlan& plan_;
    Meter meter_;
    std::array<Row*, kMostSubsetVertices> rows_{};
    std::array<Row, kLow> entering_{};  // By the low set before the vertex is entered.
    std::array<Row, kLow> low_rows_{};
    Vector<Vector<Row>> slabs_;
    Vector<Row*> spare_;
  };

  void AddRoots(std::vector<Vector<Ending>>& layers) {
    // The start has no place in the plan, so every root needs at least one move.
    const Graph& graph = job_.graph;
    const auto add = [&](Path root) {
      if (graph.IsGoal(root.back())) return counts_.Add(MovesOf(root), 1);
      uint64_t set = 0;
      for (const Vertex vertex : root.subspan(1)) set |= uint64_t{1} << plan_.position[vertex];
      layers[std::popcount(set & ~kLowMask)].push_back({set & ~kLowMask, nullptr,
                                                        plan_.position[root.back()],
                                                        static_cast<uint32_t>(set & kLowMask)});
    };
    if (job_.roots.IsWhole() && !graph.IsGoal(kStart)) {
      for (const Vertex next : graph.successors[kStart]) add(std::array{kStart, next});
    } else {
      for (size_t root = 0; root < job_.roots.size(); ++root) add(job_.roots[root]);
    }
  }

  static std::vector<size_t> CutIntoTasks(const Vector<Ending>& layer) {
    std::vector<size_t> cuts{0};
    for (size_t index = 1, sets = 1; index < layer.size(); ++index) {
      if (layer[index].high_set != layer[index - 1].high_set && sets++ % kSetsPerTask == 0)
        cuts.push_back(index);
    }
    if (!layer.empty()) cuts.push_back(layer.size());
    return cuts;
  }

  void Collect(Worker& worker, int high, Vector<Ending>& next_layer) {
    for (size_t low_set = 0; low_set < kEntries; ++low_set) {
      const int length = high + std::popcount(low_set) + 1;
      const Total count = std::exchange(worker.finished[low_set], 0);
      if (count != 0 && length <= job_.graph.max_moves) counts_.Add(length, Widen(count));
    }
    next_layer.insert(next_layer.end(), worker.next_layer.begin(), worker.next_layer.end());
    worker.next_layer.clear();
  }

  const CountJob& job_;
  const SubsetPlan& plan_;
  Counts counts_;
};

}  // namespace

Counts CountBySubsets(const CountJob& job) {
  assert(job.graph.size() <= kMostSubsetVertices);
  // An entry sums under 2^6 others. A total sums under 2^26 sets' under 2^9 moves to goals.
  const SubsetPlan plan(job.graph);
  try {
    return SubsetCounter<uint32_t, uint64_t, 26>(job, plan).Count();
  } catch (const Overflow&) {
    try {
      return SubsetCounter<uint64_t, absl::uint128, 58>(job, plan).Count();
    } catch (const Overflow&) {
      try {
        return SubsetCounter<absl::uint128, absl::uint128, 92>(job, plan).Count();
      } catch (const Overflow&) {
        throw Unsupported("the count is too large for subsets");
      }
    }
  }
}

}  // namespace decant
