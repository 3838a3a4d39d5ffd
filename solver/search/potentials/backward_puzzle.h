// A puzzle in the form that the backward searches take, and the way back to the puzzle as given.
//
// Where water is only poured, and one jug can take all of it and can fill all the others, that jug
// is a reservoir. It is left out, and pours from it and into it become fills and empties.
#pragma once

#include <cstdint>
#include <vector>

#include "model/model.h"

namespace decant {

// Some of the goal's states.
struct BackwardTarget {
  Pattern pattern;
  int64_t outside = kAnyAmount;  // The room that the jugs have left, if the goal fixes that.
  bool is_exact = true;          // Otherwise a state that matches may still be no goal.
};

// Where water is only poured, one jug is often a reservoir: it has room for all the water, and
// there is enough to fill all the others. Pouring from it is then a fill and pouring into it an
// empty, so the search leaves it out. Returns that jug, or else kOutside.
int FindReservoir(const Model& model);

class BackwardPuzzle {
 public:
  // With `by_moves` every move costs 1. `reservoir` is what FindReservoir returned, or kOutside.
  BackwardPuzzle(const Model& original, bool by_moves, int reservoir);

  // Its goal is not used.
  const Model& model() const { return model_; }
  const std::vector<BackwardTarget>& targets() const { return targets_; }
  bool by_moves() const { return by_moves_; }
  // Whether a dearer way may be needed because it is shorter.
  bool TradesCostForMoves() const { return !by_moves_ && model_.max_moves != kUnbounded; }

  bool IsGoal(const Levels& held) const;

  Move Restore(const Move& move) const;
  // Turns a lower bound in the search's costs into one in the original's.
  int64_t RestoreBound(int64_t cost) const;
  Levels FromOriginal(const Levels& held) const;
  Effort FromOriginal(Effort effort) const;

 private:
  void DropReservoir();
  void AddTarget(const Goal& goal, Pattern pattern);
  int OriginalSide(int side) const;

  const Model& original_;
  const bool by_moves_;
  const int reservoir_;
  Model model_;
  std::vector<BackwardTarget> targets_;
};

}  // namespace decant
