// Finds solutions by their ranks. It descends from the start in move order, passes over each branch
// that holds no wanted rank by subtracting its count, and divides the others.
//
// Say that rank 7 is wanted, and the start's three moves begin 4, 0 and 9 solutions. The descent
// passes over the first two moves, takes the third, and there looks for rank 7 - 4 = 3.
//
// A branch in which every solution is wanted goes whole to the listing strategy. A small branch is
// walked instead of being counted.
#pragma once

#include <cstdint>
#include <functional>

#include "paths/pick/branches.h"
#include "paths/pick/ranks.h"

namespace decant {

// Whether to list `count` solutions of one length with a walk that meets `walk_cost` solutions,
// instead of dividing them further.
bool IsWorthWalking(const BigCount& count, const BigCount& walk_cost, int32_t length);

// Gets a branch whose solutions of the length at hand are all wanted, and their number.
using TakeBranch = std::function<void(Path, const BigCount&)>;

// Takes `ranks` past the `count` solutions that have `length` moves, and calls `take`, in order,
// with branches that hold exactly the wanted ones. `walk_cost` also counts the shorter solutions.
void Descend(const Graph& graph, BranchCounter& counter, int32_t length, const BigCount& count,
             const BigCount& walk_cost, Ranks& ranks, const TakeBranch& take, Budget& budget);

}  // namespace decant
