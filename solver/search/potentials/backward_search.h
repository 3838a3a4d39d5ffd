// A* backward from the goal, over only those labels that may be part of a plan within a limit on
// cost. Most predecessors lie beyond it, and are dropped before they are hashed. That takes
// two table lookups, because a predecessor differs in only two jugs.
//
// Once it ends it has met every such plan that beats the best so far. The order of its queue only
// makes it fast, and lets it raise the lower bound on the way.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "search/effort_queue.h"
#include "search/potentials/backward_moves.h"

namespace decant {

// The plans that a search still wants, in the costs of a BackwardPuzzle.
struct WantedPlans {
  // The most that one may cost.
  int64_t MostCost() const { return std::min(limit, by_moves ? to_beat.cost - 1 : to_beat.cost); }
  bool MayInclude(int64_t least_cost, int64_t least_moves) const {
    return least_cost <= MostCost() && Effort{least_cost, least_moves} < to_beat;
  }

  bool by_moves = false;
  int64_t limit = kUnbounded;
  Effort to_beat = kEndless;
};

class BackwardSearch {
 public:
  BackwardSearch(const BackwardPuzzle& puzzle, const Potentials& potentials, StepKind kind,
                 Budget& budget);

  // Starts afresh.
  void Begin(const WantedPlans& wanted);

  // Expands a batch of labels. `wanted` may be narrower than before, but never wider. Returns the
  // best plan that it met, if that beats `wanted.to_beat`.
  std::optional<std::vector<Move>> Advance(const WantedPlans& wanted);

  bool HasEnded() { return queue_->Least() == kEndless; }
  // No wanted plan that it has yet to meet costs less. kUnbounded once it has ended.
  int64_t LeastCostLeft() { return HasEnded() ? kUnbounded : queue_->Least().cost * bucket_width_; }

  const BackwardLabels& labels() const { return labels_; }
  const BackwardMoves& moves() const { return moves_.front(); }

 private:
  // What a few labels of a batch lead to.
  struct Task final : LabelSink {
    Task(const BackwardSearch& owner, Budget& budget) : search(owner), made(&budget) {}
    void Take(const BackwardLabel& label, Potential sum) override;

    const BackwardSearch& search;
    Vector<BackwardLabel> made;
    uint64_t generated = 0;
    Effort best = kEndless;
    uint32_t best_label = 0;
  };

  int64_t LeastCostThrough(const BackwardLabel& label) const {
    return label.cost + scale_.CostAtLeast(label.potential);
  }
  void TakeBatch();
  void PrepareTasks(size_t count);
  void Run(size_t task, BackwardMoves& moves, bool drops_dominated);
  void Store(const Task& task);
  double SpendOn(size_t tasks);

  const BackwardPuzzle& puzzle_;
  const Potentials& potentials_;
  const PotentialScale& scale_;
  const StepKind kind_;
  Budget& budget_;
  const int64_t bucket_width_;
  WantedPlans wanted_;
  BackwardLabels labels_;
  std::optional<EffortQueue> queue_;
  std::deque<BackwardMoves> moves_;  // For each thread.
  std::deque<Task> tasks_;
  std::vector<uint32_t> batch_;
  size_t labels_per_task_ = 1;
  uint64_t expanded_ = 0;
  double steps_per_label_ = 1;
};

}  // namespace decant
