// A priority queue of labels by effort. Among equals the newest goes first: it tends to be nearest
// the goal.
//
// Under a consistent heuristic no entry is less than the last one taken, which suits a radix heap.
// There an entry waits in the bucket of the highest bit in which it differs from that last effort,
// so the queue only appends and scans. A weight, or an inconsistent heuristic, can give an entry
// that is less. Those wait in an ordinary binary heap, which is served first.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <tuple>

#include "rules/cost.h"
#include "runtime/tables.h"

namespace decant {

class EffortQueue {
 public:
  explicit EffortQueue(Budget& budget)
      : budget_(budget), buckets_(1 + 32 + 64, &budget), lower_(&budget) {}

  void Push(Effort effort, uint32_t label) {
    const Entry entry{effort.cost, static_cast<uint32_t>(effort.moves), label};
    ++size_;
    if (effort >= least_) return File(entry);
    MakeRoom(lower_, 1, budget_);
    lower_.push_back(entry);
    std::ranges::push_heap(lower_, GoesLater());
  }

  // kEndless if it is empty.
  Effort Least() {
    if (size_ == 0) return kEndless;
    if (!lower_.empty()) return lower_.front().effort();
    if (buckets_[0].empty()) Refile();
    return least_;
  }

  // Call Least first.
  uint32_t Pop() {
    if (!lower_.empty()) std::ranges::pop_heap(lower_, GoesLater());
    Vector<Entry>& entries = lower_.empty() ? buckets_[0] : lower_;
    const uint32_t label = entries.back().label;
    entries.pop_back();
    --size_;
    return label;
  }

  // The label that is this many pops away, if that is known yet.
  const uint32_t* Upcoming(size_t pops) const {
    if (!lower_.empty()) return pops == 0 ? &lower_.front().label : nullptr;
    return pops < buckets_[0].size() ? &buckets_[0][buckets_[0].size() - 1 - pops].label : nullptr;
  }

 private:
  struct Entry {
    Effort effort() const { return {cost, moves}; }

    int64_t cost;
    uint32_t moves;
    uint32_t label;
  };

  struct GoesLater {
    bool operator()(const Entry& a, const Entry& b) const {
      return std::tie(a.cost, a.moves, b.label) > std::tie(b.cost, b.moves, a.label);
    }
  };

  void File(const Entry& entry) {
    const auto cost_bits = static_cast<uint64_t>(entry.cost ^ least_.cost);
    const auto move_bits = static_cast<uint64_t>(entry.moves ^ least_.moves);
    Vector<Entry>& bucket =
        buckets_[cost_bits != 0 ? 32 + std::bit_width(cost_bits) : std::bit_width(move_bits)];
    MakeRoom(bucket, 1, budget_);
    bucket.push_back(entry);
  }

  void Refile() {
    constexpr size_t kMostKept = 1 << 14;
    Vector<Entry>& bucket =
        *std::ranges::find_if(buckets_, [](const auto& entries) { return !entries.empty(); });
    least_ = std::ranges::min(bucket, {}, &Entry::effort).effort();
    Meter meter(budget_);
    for (const Entry& entry : bucket) {
      File(entry);
      meter.Tick();
    }
    bucket.clear();
    if (bucket.capacity() > kMostKept) bucket.shrink_to_fit();
  }

  Budget& budget_;
  Vector<Vector<Entry>> buckets_;
  Vector<Entry> lower_;  // A heap of the entries that are less than least_.
  Effort least_;
  size_t size_ = 0;
};

}  // namespace decant
