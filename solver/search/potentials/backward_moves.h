// Undoes moves: from a way to the goal, it makes the ways that begin one step earlier, less those
// that the potentials rule out.
//
// A jug that the goal leaves blank stays blank until a pour needs its amount, so one label stands
// for many states. Where some states are forbidden, or the goal is no plain pattern, the blanks are
// filled in first, one jug to a step.
//
// With StepKind::kSingleMoves a step is a move, and every state of every solution matches a label
// that has its least effort to the goal.
//
// With StepKind::kPours there are far fewer labels, and still an optimal plan. A fill or an empty,
// here called an adjustment, changes only one jug. So it can be moved back to just after that jug's
// last pour, or else to the start, and of two in a row the second is enough. A step is therefore a
// pour with at most one adjustment of each of its jugs. Since this reorders moves, it is not for
// puzzles with forbidden states.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/potentials/backward_labels.h"
#include "search/potentials/backward_puzzle.h"
#include "search/potentials/kernels.h"
#include "search/potentials/tuner.h"
#include "state/space.h"

namespace decant {

enum class StepKind { kSingleMoves, kPours };

// Takes the labels that BackwardMoves makes. A label's score is its potential and the weight of its
// cost. The sink gets every label whose score is at most `ceiling`, and may lower that at any time.
class LabelSink {
 public:
  static constexpr int64_t kNoCeiling = kUnbounded / 2;

  // The ceiling that lets through every label that may be part of a plan of this cost.
  static int64_t CeilingFor(const PotentialScale& scale, int64_t cost) {
    return cost > int64_t{1} << 54 ? kNoCeiling : scale.WeightOf(cost);
  }

  // `sum` adds up the label's potentials in all the lanes.
  virtual void Take(const BackwardLabel& label, Potential sum) = 0;

  int64_t ceiling = kNoCeiling;

 protected:
  ~LabelSink() = default;
};

// Each thread needs its own.
class BackwardMoves {
 public:
  BackwardMoves(const BackwardPuzzle& puzzle, const Potentials& potentials, StepKind kind,
                Budget& budget);

  void MakeRoots(LabelSink& sink);

  // Returns the effort of a plan, if the start leads into the label's way with no pour.
  std::optional<Effort> Expand(const BackwardLabel& label, uint32_t index, LabelSink& sink);

  // The plan that Expand reported, in the original puzzle.
  std::vector<Move> PlanOf(const BackwardLabels& labels, uint32_t index) const;

  // Of the newer half of the labels, which are most like those to come.
  SampledRows Sample(const BackwardLabels& labels) const;
  // For looking up the pattern that this state matches, and that has these blanks.
  BackwardLabel LabelOf(Levels held, JugSet blanks) const;

  // The work since this was last called. It is whole, so that sums of it are exact.
  int64_t TakeWork();
  static constexpr double kWorkPerStep = 20;

 private:
  // Predecessors that differ in two jugs, or in one and the outside. The k-th has `first + k` in
  // `jug`, and `other_first + other_step * k` in `other`. `label` lacks those amounts.
  struct Line {
    BackwardLabel label;
    int jug = 0;
    int first = 0;
    int other = kOutside;
    int other_first = 0;
    int other_step = 0;
    int count = 0;
    int64_t cost_slope = 0;  // What each further one adds to the cost.
  };
  // A pour, and which of its jugs ended it.
  struct Pour {
    Flow flow;
    int stopped = 0;  // The jug that it left empty or full.
    int other = 0;
    int direction = 1;  // 1 if `stopped` is the source, else -1.
    int bound = 0;      // What `stopped` then held.
  };

  BySide<int> Unpack(const BackwardLabel& label) const;
  const Potentials::Lanes& RowOf(int side, int amount) const {
    return potentials_.Row(rows_.Of(side, amount));
  }
  bool IsAtABound(int jug) const { return held_[jug] <= 0 || held_[jug] == rows_.capacity(jug); }
  // Every state but the start has a jug empty or full. If no other jug is, one of these was.
  bool MayHaveHeldAnything(JugSet jugs) const {
    return (at_a_bound_ & ~jugs) != 0 || (unlike_start_ & ~jugs) == 0;
  }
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
  void ReplaceInRest(int side, int amount);
  int OutsideAfter(const Pour& pour, const BackwardLabel& base, int amount) const;
  std::span<const RunHit> Find(const Line& line, int64_t allowance, Vector<RunHit>& hits);
  void Scan(const Line& line);
  void Emit(const BackwardLabel& label, Potential sum);

  const BackwardPuzzle& puzzle_;
  const Model& model_;
  const Potentials& potentials_;
  const PotentialRows& rows_;
  const PotentialKernels& kernels_ = SupportedPotentialKernels().front();
  const Space<absl::uint128> space_;
  const StepKind kind_;
  Budget& budget_;
  Vector<RunHit> hits_;
  Vector<RunHit> amounts_;  // The hits of a scan that others are nested in.
  int64_t work_ = 0;
  int64_t work_at_last_check_ = 0;

  // Of the label being expanded.
  const BackwardLabel* label_ = nullptr;
  uint32_t index_ = 0;
  LabelSink* sink_ = nullptr;
  BySide<int> held_{};
  Potentials::Lanes sums_{};
  int known_room_ = 0;     // What the outside would hold if the blank jugs were empty.
  JugSet at_a_bound_ = 0;  // Empty, full or blank.
  JugSet unlike_start_ = 0;
  StateRun run_{};
};

}  // namespace decant
