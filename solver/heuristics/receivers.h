// The heuristic on receivers: what each jug must still gain or lose.
//
// Each bound is 0 at a goal, and no move lowers it by more than that move costs. So it is
// consistent, and by induction along any plan admissible:
// - A move gives water to one jug and takes it from one. So a plan has a pour or a fill for each
//   jug that must gain, and a pour or an empty for each that must lose.
// - A move changes two jugs, or without pours one.
// - Moving m units takes at most m from the jugs' surplus over the goal, and m from their deficit.
// - Only fills raise the total, so what the total lacks must be drawn.
// Denied moves and forbidden states only remove plans, so the bounds hold with them. For a goal
// with alternatives, each bound is the least of theirs.
#pragma once

#include "model/model.h"
#include "state/flows.h"

namespace decant {

class Receivers {
 public:
  // Backward, it bounds the way from the start to a state.
  Receivers(const Model& model, Direction direction);

  // Makes every bound 0.
  void DropTarget() { target_ = Goal(); }

  struct Bound {
    Effort effort;
    int64_t for_water = 0;  // A bound on just the prices for each unit.
  };
  Bound InPartsFrom(const Levels& held) const;
  Effort From(const Levels& held) const { return InPartsFrom(held).effort; }

 private:
  Bound ToClose(const Gap& gap) const;

  const Model& model_;
  Goal target_;
  int64_t jugs_per_move_;
  int64_t least_price_;
  int64_t most_water_;  // No more is charged for, so that the bound fits in 64 bits.
  // The lowest prices of these kinds of move.
  Rate fill_;
  Rate empty_;
  Rate gain_;  // Fills and pours.
  Rate lose_;  // Empties and pours.
};

}  // namespace decant
