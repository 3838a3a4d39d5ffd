// The options of options/option_table.h as flags, and the request that a command's arguments make.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "options/request.h"
#include "problems/problem.h"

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
Request ReadRequest(const Arguments& arguments, Ask ask);
// The same without the puzzle, for a command that reads its puzzles from a file.
Request ReadRequestWithoutPuzzle(const Arguments& arguments, Ask ask);
// Only sets the options, as defaults for lines of JSON.
Request ReadDefaults(const Arguments& arguments, std::initializer_list<Ask> asks);

// For a command that makes no request.
Puzzle ReadPuzzle(const Arguments& arguments);
Options ReadOptions(const Arguments& arguments);

// The public problem that the first word names.
const problems::Problem& ReadProblem(const Arguments& arguments, size_t most_words);
problems::Solver ReadSolver(const Arguments& arguments);

}  // namespace decant::cli
