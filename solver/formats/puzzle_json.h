// Puzzles as JSON objects, which schema/puzzle.schema.json describes.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "decant/puzzle.h"

namespace decant {

inline constexpr auto kPuzzleKeys = std::to_array<std::string_view>(
    {"capacities", "moves", "start", "goal", "forbid", "max_moves", "cost", "deny"});

// Throws BadInput unless it is an object with no key twice, in any letter case.
void RequireObject(const Json& object);

// The value of a key, which is given in lower case and may be typed in any. Null if there is none.
const Json* FindKey(const Json& object, std::string_view key);

// Reads the keys of kPuzzleKeys, in any letter case, and leaves the others to the caller. Null
// stands for a key left out. Throws BadInput, but not for missing capacities.
Puzzle PuzzleFromJson(const Json& object);

// Leaves out what has its default.
Json PuzzleToJson(const Puzzle& puzzle);

// Sets the puzzle's cost and prices from "poured" or "fill=3,pour:A:B=1+2/unit". Throws BadInput.
void SetCost(std::string_view text, Puzzle& puzzle);

// Its entries that price no move, such as "fill=3" where there is no tap. None for a bad puzzle.
std::vector<std::string> IdlePricesOf(const Puzzle& puzzle);

// Whether a line is a title or a comment, and could not be a damaged JSON object.
bool IsTitle(std::string_view line);

}  // namespace decant
