// A forward walk that steps only where the goal is still in range.
//
// It keeps each vertex's distance to the goal in the graph without the first `blocked_` vertices of
// the path. That is a lower bound for the whole path, so pruning by it loses nothing. When the walk
// has gone too long without a solution it measures again, without the whole path, which cuts off
// the dead end; as blocked vertices leave the path, distances are lowered again. So the time from
// one solution to the next is polynomial.
#pragma once

#include <algorithm>
#include <cstdint>

#include "paths/list/order/driver.h"

namespace decant {

class PrunedWalker : public Walker {
 public:
  PrunedWalker(const Graph& graph, Budget& budget);

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) override;
  void Sum(const Graph& graph, Path prefix, Tally& tally) override;

 protected:
  // Calls finish(path, unchanged, sum_of_steps) for each path that ends at a goal or has only
  // `reserve` moves left. That returns whether it found a solution. The path has room to grow.
  template <bool kSums, class Finish>
  void WalkUntil(Path prefix, const int32_t& most, int32_t reserve, const Finish& finish) {
    size_t size = 0;
    for (const Vertex vertex : prefix) Push(size++, vertex, 0);
    if (kSums) frames_[size - 1].sum = SumOfSteps(graph_, prefix);
    const Vertex* const targets = graph_.successors.vertices.data();
    const int32_t* const distance = distance_.data();
    size_t unchanged = 0;
    uint64_t wasted = 0;
    while (size >= prefix.size()) {
      Frame& top = frames_[size - 1];
      const int32_t left = most - static_cast<int32_t>(size);
      uint32_t arc = top.next_arc;
      while (arc < top.end_arc && distance[targets[arc]] > left) ++arc;
      if (arc == top.end_arc) {
        Pop(--size);
        unchanged = std::min(unchanged, size);
        if (wasted > patience_ && size >= prefix.size()) {
          Remeasure(size);
          wasted = 0;
        }
        continue;
      }
      top.next_arc = arc + 1;
      const Vertex next = targets[arc];
      const uint64_t sum = kSums ? top.sum + graph_.Step(path_[size - 1], next) : 0;
      if (distance[next] != 0 && left > reserve) {
        Push(size++, next, sum);
        ++wasted;
        continue;
      }
      path_[size] = next;
      if (finish(std::span(path_).first(size + 1), unchanged, sum)) wasted = 0;
      unchanged = std::min(unchanged, size);
    }
    while (size > 0) Pop(--size);
  }

  Meter& meter() { return meter_; }

 private:
  struct Frame {
    uint32_t next_arc;
    uint32_t end_arc;
    int32_t distance;  // The vertex's own, from before it joined the path.
    uint64_t sum;
  };

  void Push(size_t position, Vertex vertex, uint64_t sum) {
    const auto& offsets = graph_.successors.offsets;
    path_[position] = vertex;
    frames_[position] = {offsets[vertex], offsets[vertex + 1], distance_[vertex], sum};
    distance_[vertex] = kOnPath;
    meter_.Generated(offsets[vertex + 1] - offsets[vertex]);
    meter_.Expanded();
  }

  void Pop(size_t position) {
    if (position < blocked_) return Unblock(position);
    distance_[path_[position]] = frames_[position].distance;
  }

  void Remeasure(size_t path_size);
  void Unblock(size_t position);
  uint64_t Spread();

  static constexpr int32_t kOnPath = kFar + 1;

  const Graph& graph_;
  Meter meter_;
  Vector<int32_t> distance_;
  Vector<Vertex> path_;
  Vector<Frame> frames_;
  Vector<Vertex> queue_;
  size_t blocked_ = 0;
  uint64_t patience_;
  uint64_t lowering_ = 0;  // Work spent on lowering distances since they were last measured.
};

}  // namespace decant
