// decant's solver under a command's limits, and its rules, as the problems and the judge use it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "decant/search.h"
#include "decant/strategy.h"

namespace decant::problems {

// Throws the outcome's Failure if it is a limit or an error.
void RequireAnswer(const Outcome& outcome);

// A search that gives up throws, so that it is never taken for "no solution".
class Solver {
 public:
  // `check` throws once the whole run must stop. It is called before each search, and during long
  // ones.
  Solver(Options options, void (*check)());

  // The options for one more search.
  const Options& options() const;

  // Nothing if there is no solution.
  std::optional<SolveResult> BestPlan(const Puzzle& puzzle, bool summary = false) const;
  // A line with the fewest moves, or with `otherwise`.
  std::string FewestMoves(const Puzzle& puzzle, std::string_view otherwise) const;

 private:
  Options options_;
  void (*check_)();
};

// Plays moves on a puzzle, one at a time.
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
