// The inner loops of `subsets`: from the rows of one set of high vertices to those of the next.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "paths/count/counters.h"
#include "paths/count/slabs.h"
#include "paths/count/subset_plan.h"
#include "runtime/simd.h"

namespace decant {

__extension__ using WidestEntry = unsigned __int128;

// An entry of a row outgrew its type.
struct RowOverflow : std::exception {};

template <class Entry>
using SubsetRow = std::array<Entry, size_t{1} << SubsetPlan::kLowVertices>;

// The paths that use `high_set` and end at `vertex`: a row of counts, or if that is null, the
// single root that uses `low_set`.
template <class Entry>
struct SubsetEnding {
  uint64_t high_set;
  SubsetRow<Entry>* row;
  int vertex;
  uint32_t low_set;
};

// One thread's rows.
template <class Entry>
class SubsetRows {
 public:
  using Row = SubsetRow<Entry>;
  using Ending = SubsetEnding<Entry>;
  static constexpr int kLow = SubsetPlan::kLowVertices;
  // Entries of this many bits cannot overflow in one step. A new entry is the sum of fewer than 2^6
  // others, and a Total is the sum of fewer than 2^9 entries from each of 2^6 sets.
  static constexpr int kSafeBits = sizeof(Entry) == 4 ? 26 : sizeof(Entry) == 8 ? 48 : 100;
  using Total = std::conditional_t<sizeof(Entry) == 4, uint64_t, Entry>;

  SubsetRows(const SubsetPlan& plan, Slabs& slabs, Budget& budget)
      : next_layer(&budget), plan_(plan), slabs_(slabs), meter_(budget), spare_(&budget) {}
  SubsetRows(const SubsetRows&) = delete;
  SubsetRows& operator=(const SubsetRows&) = delete;
  ~SubsetRows() {
    for (const Slabs::Slab slab : taken_) slabs_.GiveBack(slab);
  }

  // Takes all the endings of up to 64 sets. Returns the solutions by their number of low vertices.
  std::array<WidestEntry, kLow + 1> Extend(std::span<const Ending> endings) {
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
    std::array<WidestEntry, kLow + 1> by_size{};
    for (size_t low_set = 0; low_set < kEntries; ++low_set)
      by_size[std::popcount(low_set)] += std::exchange(finished_[low_set], 0);
    return by_size;
  }

  [[gnu::noinline]] Row* NewRow() {
    if (spare_.empty()) {
      const Slabs::Slab slab = taken_.emplace_back(slabs_.Take());
      for (size_t at = 0; at < slab.size(); at += sizeof(Row))
        spare_.push_back(new (&slab[at]) Row);
    }
    Row* row = spare_.back();
    spare_.pop_back();
    return row;
  }

  // Entries grow by a few bits with each layer, so the next layer may need a wider type.
  bool IsNearlyFull() const { return (bits_in_use_ >> (kSafeBits - 3)) != 0; }

  Vector<Ending> next_layer;

 private:
  static constexpr size_t kEntries = std::tuple_size_v<Row>;
  static constexpr size_t kLanes = size_t{1} << SubsetPlan::kLaneVertices;
  static constexpr uint64_t kLowMask = kEntries - 1;

  template <class Visit>
  static void ForEachBit(uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
  }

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
      const Row& row = *rows_[vertex];
      for (uint32_t move = 0; move < plan_.moves_to_goals[vertex]; ++move) {
        for (size_t entry = 0; entry < kEntries; ++entry) finished_[entry] += row[entry];
      }
    });
    ForEachBit(plan_.VerticesThatCanFinish(high_set) & ~kLowMask, [&](int vertex) {
      const uint64_t sources = plan_.predecessors[vertex] & (ends | kLowMask);
      if (sources == 0) return;
      Row* row = NewRow();
      meter_.Generated();
      if (Check(SumRows(sources, *row))) {
        next_layer.push_back({plan_.After(high_set, vertex), row, vertex, 0});
      } else {
        spare_.push_back(row);
      }
    });
    ForEachBit(ends, [&](int vertex) { spare_.push_back(rows_[vertex]); });
    meter_.Expanded(std::popcount(ends));
  }

  // Fills the low vertices' rows, smaller sets first, from the paths entering them.
  void WalkAmongLowVertices() {
    VectorBlock<Entry, kLanes> all;
    const auto arrive = [&](int low, size_t offset, Entry* target) {
      VectorBlock<Entry, kLanes> sum;
      sum.Add(&entering_[low][offset]);
      ForEachBit(plan_.predecessors[low] & kLowMask,
                 [&](int before) { sum.Add(&low_rows_[before][offset]); });
      sum.Store(target, all);
    };
    const auto enter_lane = [&]<int kVertex>(size_t offset) {
      constexpr size_t kBit = size_t{1} << kVertex;
      std::array<Entry, kLanes> sum{};
      arrive(kVertex, offset, sum.data());
      for (size_t lane = 0; lane < kLanes; ++lane) {
        low_rows_[kVertex][offset + lane] = (lane & kBit) != 0 ? sum[lane ^ kBit] : 0;
      }
    };
    for (size_t offset = 0; offset < kEntries; offset += kLanes) {
      // Entries for sets without the vertex itself are never written, and stay 0.
      ForEachBit(offset, [&](int low) {
        arrive(low, offset ^ (size_t{1} << low), &low_rows_[low][offset]);
      });
      // Lanes of one vector may depend on each other. After round k, the sets with up to k lane
      // vertices are correct.
      for (int round = plan_.lanes_are_linked ? SubsetPlan::kLaneVertices : 1; round > 0; --round) {
        enter_lane.template operator()<0>(offset);
        enter_lane.template operator()<1>(offset);
        enter_lane.template operator()<2>(offset);
      }
    }
    Check(all.AllBits());
    for (int low = 0; low < kLow; ++low) rows_[low] = &low_rows_[low];
  }

  // Returns the OR of the sums. A block of them stays in registers while the rows are added.
  Entry SumRows(uint64_t vertices, Row& sum) const {
    constexpr size_t kBlock = 256 / sizeof(Entry);
    VectorBlock<Entry, kLanes> all;
    for (size_t offset = 0; offset < kEntries; offset += kBlock) {
      VectorBlock<Entry, kBlock> block;
      ForEachBit(vertices, [&](int vertex) { block.Add(&(*rows_[vertex])[offset]); });
      block.Store(&sum[offset], all);
    }
    return all.AllBits();
  }

  // Returns whether there is any path.
  bool Check(Entry bits) {
    if ((bits >> kSafeBits) != 0) throw RowOverflow();
    bits_in_use_ |= bits;
    return bits != 0;
  }

  const SubsetPlan& plan_;
  Slabs& slabs_;
  Meter meter_;
  Entry bits_in_use_ = 0;
  std::array<Row*, kMostSubsetVertices> rows_{};
  alignas(64) std::array<Row, kLow> entering_{};  // By the low set before the vertex is entered.
  std::array<Row, kLow> low_rows_{};
  std::array<Total, kEntries> finished_{};  // Solutions, by their low set.
  std::vector<Slabs::Slab> taken_;
  Vector<Row*> spare_;
};

}  // namespace decant
