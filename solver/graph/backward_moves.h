// Undoes moves: from a way to the goal, it makes the ways that begin one step earlier, less those
// that the potentials rule out.
//
// With Steps::kSingleMoves a step is a move, and states have no blanks, so the search can meet
// every state of every solution.
//
// With Steps::kPours it meets far fewer, and still an optimal plan. A fill or an empty changes one
// jug, so it can be moved back to just after that jug's last pour, or else to the start; and of two
// in a row the second is enough. A step is therefore a pour, with at most one fill or empty of each
// of its two jugs. A jug that the goal leaves blank stays blank until a pour needs its amount. A
// step is left out where fills and empties alone reach the same amounts at no greater effort. Since
// this reorders moves, it is not for puzzles with forbidden states.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/backward_labels.h"
#include "graph/backward_puzzle.h"
#include "heuristics/potentials_kernels.h"
#include "heuristics/potentials_tuner.h"
#include "state/space.h"

namespace decant {

enum class Steps { kSingleMoves, kPours };

// Takes the labels that BackwardMoves makes. It gets every one whose score is at most `ceiling`,
// and perhaps a few more. It may lower the ceiling at any time.
class LabelSink {
 public:
  static constexpr int64_t kNoCeiling = kUnbounded / 2;

  int64_t ScoreOf(int64_t weight, Potential potential) const {
    return cost_share * weight + int64_t{StateRun::kFraction} * potential;
  }

  // The ceiling that lets through every label that may be part of a plan of this cost.
  static int64_t CeilingFor(const PotentialScale& scale, int64_t cost) {
    return cost > int64_t{1} << 50 ? kNoCeiling : StateRun::kFraction * scale.WeightOf(cost);
  }

  // `sum` adds up the label's potentials in all the lanes.
  virtual void Take(const BackwardLabel& label, Potential sum) = 0;

  int64_t ceiling = kNoCeiling;
  int64_t cost_share = StateRun::kFraction;

 protected:
  ~LabelSink() = default;
};

// Each thread needs its own.
class BackwardMoves {
 public:
  BackwardMoves(const BackwardPuzzle& puzzle, const Potentials& potentials, Steps steps,
                Budget& budget);

  void MakeRoots(LabelSink& sink);

  // Returns the effort of a plan, if the start leads into the label's way with no pour.
  std::optional<Effort> Expand(const BackwardLabel& label, uint32_t index, LabelSink& sink);

  // The plan that Expand reported, in the original puzzle.
  std::vector<Move> PlanOf(const BackwardLabels& labels, uint32_t index) const;

  // Of the labels from `begin` on.
  SampledRows Sample(const BackwardLabels& labels, uint32_t begin = 0) const;
  BackwardLabel LabelOf(const Levels& held) const { return {.key = space_.Pack(held)}; }

  // The work since this was last called. It is whole, so that sums of it are exact.
  int64_t TakeWork();
  static constexpr double kWorkPerStep = 20;

 private:
  // Predecessors that differ in two jugs, or in one and the outside. The k-th has `first + k` in
  // `jug`, and `other_first + other_step * k` in `other`. `label` lacks those amounts.
  struct Line {
    BackwardLabel label;
    int jug;
    int first;
    int other;
    int other_first;
    int other_step;
    int count;
    int64_t cost_slope;
  };
  // One end of a pour, as it was just after that pour.
  struct Pour {
    Flow flow;
    int stopped;  // The jug that it left empty or full.
    int other;
    int direction;  // 1 if `stopped` is the source, else -1.
    int bound;      // What `stopped` then held.
  };

  BySide<int> Unpack(const BackwardLabel& label) const;
  const Potentials::Lanes& RowOf(int side, int amount) const {
    return potentials_.Row(rows_.Of(side, amount));
  }
  bool IsAtABound(int jug) const { return held_[jug] <= 0 || held_[jug] == rows_.capacity(jug); }
  // The fill or the empty that takes a jug from this amount to one that matches `wanted`. It has
  // the amount 0 if none is needed.
  std::optional<Move> Adjustment(int jug, int64_t amount, int64_t wanted) const;
  std::optional<Effort> EffortOfAdjustment(int jug, int64_t amount, int64_t wanted) const;
  std::optional<Effort> EffortFromStart() const;

  void FillInABlank();
  void UndoAdjustment(int jug);
  void UndoPour(const Pour& pour);
  void UndoPourEndingAt(const Pour& pour, const BackwardLabel& base, int amount);
  void UndoPourEndingAnywhere(const Pour& pour, const BackwardLabel& base);
  bool IsNeedless(const Pour& pour) const;
  BackwardLabel ChildWithout(int jug, int other, Flow flow) const;
  void RestWithout(int jug, int other);
  void Scan(const Line& line);
  void Emit(const BackwardLabel& label, Potential sum);

  const BackwardPuzzle& puzzle_;
  const Model& model_;
  const Potentials& potentials_;
  const PotentialRows& rows_;
  const PotentialKernels& kernels_ = SupportedPotentialKernels().front();
  const Space<absl::uint128> space_;
  const Steps steps_;
  Budget& budget_;
  Vector<RunHit> hits_;
  int64_t work_ = 0;
  int64_t work_at_last_check_ = 0;

  // Of the label being expanded.
  const BackwardLabel* label_ = nullptr;
  uint32_t index_ = 0;
  LabelSink* sink_ = nullptr;
  BySide<int> held_{};
  Potentials::Lanes sums_{};
  JugSet at_a_bound_ = 0;
  JugSet unlike_start_ = 0;
  StateRun run_{};
};

}  // namespace decant
