// Puzzles and options that many tests use.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/options.h"
#include "decant/decant.h"

namespace decant::testing {

inline Puzzle Pouring(std::vector<int64_t> capacities, std::string goal = "split:2") {
  return {.capacities = std::move(capacities), .goal = std::move(goal)};
}

inline Puzzle Tap(std::vector<int64_t> capacities, std::string goal) {
  return {
      .capacities = std::move(capacities), .moves = {true, true, true}, .goal = std::move(goal)};
}

inline Puzzle Bounded(Puzzle puzzle, int64_t max_moves) {
  puzzle.max_moves = max_moves;
  return puzzle;
}

inline Puzzle Classic() { return Pouring({8, 5, 3}); }
inline Puzzle Tartaglia() { return Pouring({24, 13, 11, 5}, "8,8,8,0"); }

template <class JobOptions>
JobOptions Using(std::string_view strategy, int threads = 1) {
  JobOptions options;
  options.strategy = strategy;
  options.threads = threads;
  return options;
}

inline Options WithMemory(uint64_t bytes, int threads = 0) {
  Options options;
  options.memory_limit = bytes;
  options.threads = threads;
  return options;
}

}  // namespace decant::testing
