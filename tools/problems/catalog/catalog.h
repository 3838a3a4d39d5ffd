// The problems, and what their files share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decant/search.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "problems/problem.h"

namespace decant::problems {

Problem ExercismTwoBucket();
Problem Uva571();
Problem Uva10603();
Problem Poj3414();
Problem Hdu1495();
Problem SpojPour1();
Problem Leetcode365();
Problem UsacoMilk3();
Problem Boj2251();
Problem UsacoPails();
Problem Cses3213();
Problem Boj14867();
Problem Przelewanka();
Problem AllSolutions();

// The most that decant takes for a jug.
inline constexpr int64_t kLargestJug = 1'000'000'000;

// Fill, empty and pour, from empty jugs.
Puzzle WithTap(std::vector<int64_t> capacities, std::string goal);

// A problem's words for the moves on two jugs: fill each, empty each, pour from each.
using Phrasebook = std::array<std::string_view, 6>;

std::string SpellMoves(const std::vector<Move>& moves, const Phrasebook& phrases);

// Its amount is left 0. Throws BadInput for a line that is no move.
Move ReadMove(Scanner& output, const Phrasebook& phrases);

// Reads `count` moves, which must lead to the goal.
Objection PlayMoves(Scanner& output, int64_t count, const Phrasebook& phrases, Replay& replay);

}  // namespace decant::problems
