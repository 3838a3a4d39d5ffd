// The walker of `pruned`, `join` and `walk`: a depth-first walk that only takes moves after which a
// goal is still within reach.
//
// It keeps each vertex's distance to a goal in the graph without the first `blocked_` vertices of
// the path. That is a lower bound for the whole path, so pruning by it loses nothing. When the walk
// has gone too long without a solution it measures again, without the whole path, which cuts off
// the dead end; as blocked vertices leave the path, distances are lowered again. So the time from
// one solution to the next is polynomial.
//
// Given a table of tails, it stops a few moves early and joins the path to every tail that does not
// cross it. Joining half paths is PathEnum's idea (Sun et al., SIGMOD 2021).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "paths/list/order/driver.h"
#include "paths/list/walkers/tails.h"

namespace decant {

class PrunedWalker final : public Walker {
 public:
  PrunedWalker(const Graph& graph, const Tails* tails, Budget& budget);

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) override;
  void Sum(const Graph& graph, Path prefix, const Lengths& lengths, Tally& tally) override;
  // Adds the solutions of these lengths that continue `prefix` to the entries for their lengths. A
  // single entry gets them all, which is faster.
  void Count(Path prefix, Lengths lengths, std::span<uint64_t> by_length);

 private:
  struct Frame {
    uint32_t next_arc;
    uint32_t end_arc;
    int32_t distance;  // The vertex's own, from before it joined the path.
    uint64_t sum;      // Of the digest's steps so far.
  };

  template <bool kSums, class AtGoal, class AtTails>
  void Search(Path prefix, const int32_t& most, const AtGoal& at_goal, const AtTails& at_tails);
  void Push(size_t position, Vertex vertex, uint64_t sum);
  void Pop(size_t position);

  void Remeasure(size_t path_size);
  void Unblock(size_t position);
  uint64_t Spread();

  const Graph& graph_;
  const Tails* const tails_;  // May be null.
  Meter meter_;
  Vector<int32_t> distance_;
  Vector<Vertex> path_;
  Vector<Frame> frames_;
  Vector<Vertex> queue_;
  FreeTails free_tails_;
  std::vector<uint32_t> chosen_tails_;
  size_t blocked_ = 0;
  uint64_t steps_worth_measuring_;  // After this many without a solution, it measures again.
  uint64_t lowering_ = 0;           // Work spent on lowering distances since they were measured.
};

}  // namespace decant
