// The arguments of the commands that take a public problem.
#pragma once

#include "base/failure.h"
#include "cli/common.h"
#include "cli/console.h"
#include "problems/problem.h"

namespace decant::cli {

inline constexpr int64_t kMostCases = 1'000'000;

// The problem that the first word names.
inline const problems::Problem& ReadProblem(const Arguments& arguments, size_t most_words) {
  if (arguments.words.empty()) throw BadInput("problem: none was given; see decant problems");
  if (arguments.words.size() > most_words)
    throw BadInput(Quote(arguments.words[most_words]) + " was not expected; see --help");
  return problems::FindProblem(arguments.words[0]);
}

inline problems::Solver ReadSolver(const Arguments& arguments) {
  return {ReadOptions(arguments), ThrowIfStopped};
}

}  // namespace decant::cli
