// A radix heap of labels by effort. What is pushed counts as no less than the last least effort,
// which changes nothing under a consistent heuristic and keeps any admissible one right. An entry
// waits in the bucket of the highest bit in which it differs from that effort, so the queue only
// ever appends and scans. Among equals the newest goes first: it tends to be nearest the goal.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "rules/cost.h"
#include "runtime/tables.h"

namespace decant {

class EffortQueue {
 public:
  explicit EffortQueue(Budget& budget) : budget_(budget), buckets_(1 + 32 + 64, &budget) {}

  void Push(Effort effort, uint32_t label) {
    effort = std::max(effort, least_);
    File({effort.cost, static_cast<uint32_t>(effort.moves), label});
    ++size_;
  }

  // kEndless if it is empty.
  Effort Least() {
    if (size_ == 0) return kEndless;
    if (buckets_[0].empty()) Refile();
    return least_;
  }

  // Call Least first.
  uint32_t Pop() {
    const uint32_t label = buckets_[0].back().label;
    buckets_[0].pop_back();
    --size_;
    return label;
  }

  // The label that is this many pops away, if that is known yet.
  const uint32_t* Upcoming(size_t pops) const {
    return pops < buckets_[0].size() ? &buckets_[0][buckets_[0].size() - 1 - pops].label : nullptr;
  }

 private:
  struct Entry {
    Effort effort() const { return {cost, moves}; }

    int64_t cost;
    uint32_t moves;
    uint32_t label;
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
  Effort least_;
  size_t size_ = 0;
};

}  // namespace decant
