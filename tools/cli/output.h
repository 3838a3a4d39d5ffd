// How a command ends: its result as text or as JSON, its last messages and its exit code.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/command.h"
#include "options/response.h"

namespace decant::cli {

// Results as text for people. `verify` reads the plans and lists back.

// Prints the start, and then a numbered line for each move. If it may be cut, a limit or a signal
// stops a long plan with a Failure.
void PrintSteps(State state, std::span<const Move> moves, bool may_be_cut = true);

// "16 solutions, digest c763bf7ddda3dbf5"
std::string DescribeList(const ListResult& result);

void PrintCount(const CountResult& result);
void PrintLayers(const ExploreResult& result);

// If a limit or a signal comes while a long result is being printed, the line is still JSON, and
// has that status; `outcome` is changed to match. An id, as JSON, comes first.
void PrintJson(const ResponseJson& json, Outcome& outcome, std::string_view id = {});

int ExitCodeOf(const Outcome& outcome);

// If there is no solution, adds to the message the goal as it was read or assumed.
void NameTheGoal(const Puzzle& puzzle, Outcome& outcome);

// Says on standard error why there is no answer, and what else was asked. Returns the exit code.
int Report(const Arguments& arguments, const Outcome& outcome);

// Prints the JSON, or else the text if there is an answer, and then reports.
int Conclude(const Arguments& arguments, const Outcome& outcome, ResponseJson json,
             const std::string& text = "");

}  // namespace decant::cli
