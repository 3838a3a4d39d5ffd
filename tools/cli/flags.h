// The options of options/option_table.h as flags.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "options/query.h"

namespace decant::cli {

inline constexpr const char* kCapacitiesHelp =
    "the jugs' capacities, such as 8,5,3; inf is a vessel that is never full";

// Each of these adds its flags after `own`.
std::vector<Flag> FlagsOf(Ask ask, std::vector<Flag> own = {});
// By their names in JSON.
std::vector<Flag> WithFlags(std::vector<Flag> own, std::initializer_list<std::string_view> names);
std::vector<Flag> WithTimeAndMemoryFlags(std::vector<Flag> own);
std::vector<Flag> WithLimitFlags(std::vector<Flag> own);  // Those, and how to search.
std::vector<Flag> WithVerifyFlags(std::vector<Flag> own);
std::vector<Flag> WithPuzzleFlags(std::vector<Flag> own);

// Reads the flags of FlagsOf(ask) and the puzzle, and prints a warning for each that has no effect.
// A survey's words are its capacities. `generate` has no puzzle, and its words are left alone.
Query ReadQuery(const Arguments& arguments, Ask ask);
// The same without the puzzle, for a command that reads its puzzles from a file.
Query ReadQueryWithoutPuzzle(const Arguments& arguments, Ask ask);
// Only sets the options, as defaults for lines of JSON.
Query ReadDefaults(const Arguments& arguments, std::initializer_list<Ask> asks);

// Parts of a query.
Puzzle ReadPuzzle(const Arguments& arguments);
Options ReadOptions(const Arguments& arguments);

// On standard error.
void Warn(std::string_view warning);

}  // namespace decant::cli
