// Shrinking: the search for a smaller input on which a program still fails.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/json.h"
#include "decant/search.h"
#include "problems/problem.h"

namespace decant::judge {

// The numbers with all of them halved, or with one or two of them lowered. Large steps come first.
std::vector<std::vector<int64_t>> SmallerNumbers(const std::vector<int64_t>& numbers);

// Inputs with fewer cases or smaller numbers, all within the problem's statement.
std::vector<problems::Input> SmallerInputs(const problems::Problem& problem,
                                           const problems::Input& input);

// Lines of a suite with fewer alternative goals, fewer jugs, a nearer goal or smaller numbers. Each
// is spelled as the line is, since the program under test may read only that spelling. Some may not
// be valid puzzles. `best` is the result of solving the line's own puzzle.
std::vector<Json> SmallerLines(const Json& line, const Puzzle& puzzle, const SolveResult& best);

// Goes on to the first of `smaller(failing)` for which `still_fails`, until there is none or the
// time is up.
template <class Subject, class Smaller, class StillFails>
void Shrink(Subject failing, const Smaller& smaller, const StillFails& still_fails) {
  constexpr std::chrono::seconds kTimeToShrink{10};
  const auto deadline = std::chrono::steady_clock::now() + kTimeToShrink;
  for (bool shrank = true; std::exchange(shrank, false);) {
    for (Subject& candidate : smaller(failing)) {
      if (std::chrono::steady_clock::now() > deadline) return;
      if (!still_fails(candidate)) continue;
      failing = std::move(candidate);
      shrank = true;
      break;
    }
  }
}

}  // namespace decant::judge
