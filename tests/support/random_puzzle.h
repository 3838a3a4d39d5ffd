#pragma once

#include <cstdint>

#include "base/random.h"
#include "decant/puzzle.h"

namespace decant::testing {

// A puzzle from anywhere in the model, with few states. Some are scaled up and padded with large
// jugs until a state takes about 64 or 128 bits, and the jugs are in any order.
Puzzle RandomPuzzle(uint64_t seed);

// One or two jugs and some `inf` vessels, with plans of up to 14 moves or, with no tap, any number.
Puzzle RandomVesselPuzzle(uint64_t seed);

// Up to tens of thousands of states, so that rows span several words.
Puzzle RandomWidePuzzle(uint64_t seed);

// Three jugs that only pour, or two, with plans of up to hundreds of moves.
Puzzle RandomPlanarPuzzle(uint64_t seed);

// Four to seven jugs, most of them alike in size and in what they start with.
Puzzle RandomEqualPuzzle(uint64_t seed);

// One of the small kinds above, always with a list of prices.
Puzzle RandomPricedPuzzle(uint64_t seed);

// Replaces the cost by prices for single moves, for jugs and for each unit.
void AddPriceList(Puzzle& puzzle, Random& random);

// Draws the goal, the cost, denied moves, forbidden states and a bound. Amounts are multiples of
// `unit`.
void AddRules(Puzzle& puzzle, int64_t unit, Random& random);

}  // namespace decant::testing
