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

// Rows are added entry by entry. Without the padding they would lie a power of 2 apart, so that
// those entries would all compete for one set of the processor's cache.
template <class Entry>
struct SubsetRow : std::array<Entry, size_t{1} << SubsetPlan::kLowVertices> {
  std::array<std::byte, 64> padding;
};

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
      : next_layer(&budget), plan_(plan), slabs_(slabs), meter_(budget), spare_(&budget) {
    for (int low = 0; low < kLow; ++low) rows_[low] = &low_rows_[low];
  }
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
      for (size_t at = 0; at + sizeof(Row) <= slab.size(); at += sizeof(Row))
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
  static constexpr size_t kEntries = size_t{1} << kLow;
  static constexpr size_t kLanes = size_t{1} << SubsetPlan::kLaneVertices;
  static constexpr uint64_t kLowMask = kEntries - 1;

  typedef Entry LaneVector
      __attribute__((vector_size(kLanes * sizeof(Entry)), aligned(4), may_alias));

  // The lane of the same set without this vertex. If the set lacks it, a lane of a vector of zeros.
  static constexpr int LaneBefore(int lane, int vertex) {
    return (lane >> vertex & 1) != 0 ? lane ^ (1 << vertex) : kLanes;
  }

  template <class Visit>
  static void ForEachBit(uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
  }

  // Rows that are to be added.
  class Sources {
   public:
    void Add(const Row& row) { rows_[size_++] = row.data(); }
    void Clear() { size_ = 0; }

    // Sums `size` entries, from `offset` on. A block of them stays in registers while the rows are
    // added. `all` notes the bits of the sums.
    template <size_t kBlock>
    void Sum(size_t offset, size_t size, Entry* sums, VectorBlock<Entry, kLanes>& all) const {
      for (size_t done = 0; done < size; done += kBlock) {
        VectorBlock<Entry, kBlock> block;
        for (const Entry* row : std::span(rows_).first(size_)) block.Add(row + offset + done);
        block.Store(sums + done, all);
      }
    }

   private:
    std::array<const Entry*, kMostSubsetVertices + 1> rows_{};
    size_t size_ = 0;
  };

  void ExtendSet(uint64_t high_set, uint64_t ends, const std::vector<Ending>& roots) {
    // A root that ends at a low vertex enters it from a row of its own, by the set before that.
    uint64_t entered = 0;
    std::array<Row*, kLow> entering{};
    for (const Ending& root : roots) {
      const bool is_low = root.vertex < kLow;
      uint64_t& has_row = is_low ? entered : ends;
      Row*& row = is_low ? entering[root.vertex] : rows_[root.vertex];
      if (((has_row >> root.vertex) & 1) == 0) (row = NewRow())->fill(0);
      has_row |= uint64_t{1} << root.vertex;
      ++(*row)[is_low ? root.low_set ^ (1U << root.vertex) : root.low_set];
    }
    const uint64_t with_rows = ends | kLowMask;
    for (int low = 0; low < kLow; ++low) Gather(plan_.predecessors[low] & with_rows, into_[low]);
    ForEachBit(entered, [&](int low) { into_[low].Add(*entering[low]); });
    WalkAmongLowVertices();
    ForEachBit(entered, [&](int low) { spare_.push_back(entering[low]); });

    Row* row = NewRow();
    for (const uint64_t finishing : plan_.by_moves_to_goals) {
      SumRows(finishing & with_rows, *row);
      for (size_t entry = 0; entry < kEntries; ++entry) finished_[entry] += (*row)[entry];
    }
    ForEachBit(plan_.VerticesThatCanFinish(high_set) & ~kLowMask, [&](int vertex) {
      const uint64_t sources = plan_.predecessors[vertex] & with_rows;
      if (sources == 0) return;
      meter_.Generated();
      if (Check(SumRows(sources, *row)))
        next_layer.push_back(
            {plan_.After(high_set, vertex), std::exchange(row, NewRow()), vertex, 0});
    });
    spare_.push_back(row);
    ForEachBit(ends, [&](int vertex) { spare_.push_back(rows_[vertex]); });
    meter_.Expanded(std::popcount(ends));
  }

  // Fills the low vertices' rows, smaller sets first. Entries for sets without the vertex itself
  // are never written, and stay 0.
  void WalkAmongLowVertices() {
    VectorBlock<Entry, kLanes> all;
    const auto enter_lane = [&]<int kVertex>(size_t offset) {
      LaneVector sum;
      into_[kVertex].template Sum<kLanes>(offset, kLanes, reinterpret_cast<Entry*>(&sum), all);
      // The row is stored whole, since a load of a vector stalls after stores to its parts.
      *reinterpret_cast<LaneVector*>(&low_rows_[kVertex][offset]) = __builtin_shufflevector(
          sum, LaneVector{}, LaneBefore(0, kVertex), LaneBefore(1, kVertex), LaneBefore(2, kVertex),
          LaneBefore(3, kVertex), LaneBefore(4, kVertex), LaneBefore(5, kVertex),
          LaneBefore(6, kVertex), LaneBefore(7, kVertex));
    };
    for (size_t offset = 0; offset < kEntries; offset += kLanes) {
      // A run of sets with one vertex begins here, and the same sets without it have just ended.
      if (offset > 0) {
        const int low = std::countr_zero(offset);
        const size_t run = size_t{1} << low;
        Entry* const sums = &low_rows_[low][offset];
        run < 4 * kLanes ? into_[low].template Sum<kLanes>(offset - run, run, sums, all)
                         : into_[low].template Sum<4 * kLanes>(offset - run, run, sums, all);
      }
      // Lanes of one vector may depend on each other. After round k, the sets with up to k lane
      // vertices are correct.
      for (int round = plan_.lanes_are_linked ? SubsetPlan::kLaneVertices : 1; round > 0; --round) {
        enter_lane.template operator()<0>(offset);
        enter_lane.template operator()<1>(offset);
        enter_lane.template operator()<2>(offset);
      }
    }
    Check(all.AllBits());
  }

  void Gather(uint64_t vertices, Sources& sources) const {
    sources.Clear();
    ForEachBit(vertices, [&](int vertex) { sources.Add(*rows_[vertex]); });
  }

  // Returns the OR of the sums.
  Entry SumRows(uint64_t vertices, Row& sum) {
    Gather(vertices, summed_);
    VectorBlock<Entry, kLanes> all;
    summed_.template Sum<256 / sizeof(Entry)>(0, kEntries, sum.data(), all);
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
  std::array<Sources, kLow> into_;  // For each low vertex, the rows of its predecessors.
  Sources summed_;
  alignas(64) std::array<Row, kLow> low_rows_{};
  std::array<Total, kEntries> finished_{};  // Solutions, by their low set.
  std::vector<Slabs::Slab> taken_;
  Vector<Row*> spare_;
};

}  // namespace decant
