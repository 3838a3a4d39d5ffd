// Finds the solutions of a sample on several threads.
//
// Each thread takes the same run of every length, such as its first half. Those solutions mostly
// begin with the same moves, so two threads seldom count the same branch, and they share no table.
#pragma once

#include <functional>

#include "paths/pick/branches.h"
#include "paths/pick/ranks.h"

namespace decant {

// `counts` is the whole count, which `counter` has made. Calls `take` in the list's order, and only
// once it has found them all, since the first few are biased toward short solutions.
void FindSample(const Graph& graph, const BranchCounter& counter, const CountTable& counts,
                const Ranks& ranks, const std::function<void(Path)>& take, Budget& budget);

}  // namespace decant
