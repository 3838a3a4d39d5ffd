// Plays moves on a puzzle, one at a time.
#pragma once

#include <cstdint>

#include "decant/strategy.h"

namespace decant::problems {

class Replay {
 public:
  // Throws BadInput for a bad puzzle.
  explicit Replay(const Puzzle& puzzle);

  // False, and nothing changes, if the puzzle has no such move from this state.
  bool Play(int from, int to);

  bool IsAtGoal() const { return space_.IsGoal(state_); }
  const State& state() const { return state_; }
  int64_t cost() const { return cost_; }

 private:
  StateSpace space_;
  State state_;
  int64_t cost_ = 0;
};

}  // namespace decant::problems
