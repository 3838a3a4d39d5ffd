// A beam search backward from the goal. Each layer is one step further from the goal than the last,
// and keeps only its most promising labels.
//
// A plan that the beam misses passes a label that it dropped, so the least bound among those is a
// lower bound on the missed plans. A beam that has dropped nothing is a complete search.
#pragma once

#include <optional>
#include <vector>

#include "search/potentials/backward_search.h"

namespace decant {

class Beam final : private LabelSink {
 public:
  Beam(const BackwardPuzzle& puzzle, const Potentials& potentials, StepKind kind, Budget& budget);

  // Starts afresh. A beam that `may_give_up` ends once it has stopped getting nearer to the start.
  void Begin(const WantedPlans& wanted, int64_t width, bool may_give_up);

  // As in BackwardSearch.
  std::optional<std::vector<Move>> Advance(const WantedPlans& wanted);
  bool HasEnded() const { return next_ == labels_.size(); }

  // Once it has ended, no wanted plan that it missed costs less. kUnbounded if it missed none.
  int64_t least_cost_missed() const { return least_cost_missed_; }

  const BackwardLabels& labels() const { return labels_; }
  const BackwardMoves& moves() const { return moves_; }

 private:
  struct Rank {
    int64_t score;
    int64_t score_in_all_lanes;
    uint32_t candidate;
    friend auto operator<=>(const Rank&, const Rank&) = default;
  };

  void Take(const BackwardLabel& label, Potential sum) override;
  void BeginLayer();
  void DropTheWorst();
  void EndLayer();
  int64_t ScoreOf(const BackwardLabel& label) const {
    return scale_.WeightOf(label.cost) + label.potential;
  }
  void NoteDropped(int64_t score);
  void Spend();

  const PotentialScale& scale_;
  Budget& budget_;
  BackwardMoves moves_;
  WantedPlans wanted_;
  size_t width_ = 0;
  bool may_give_up_ = false;

  BackwardLabels labels_;      // Of all the layers.
  uint32_t next_ = 0;          // To be expanded.
  BackwardLabels candidates_;  // For the next layer.
  Vector<Rank> ranks_;
  Vector<BackwardLabel> survivors_;
  Rank cut_{};  // The best that this layer has dropped.

  int64_t least_cost_missed_ = kUnbounded;
  Potential least_potential_ = kDeadEnd;
  int layers_ = 0;
  int layers_at_last_progress_ = 0;
  uint64_t generated_ = 0;
  uint64_t ranked_ = 0;
};

}  // namespace decant
