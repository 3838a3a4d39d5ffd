// Results as text for people. `verify` reads the plans and lists back.
#pragma once

#include <span>
#include <string>

#include "decant/search.h"

namespace decant::cli {

// Prints the start, and then a numbered line for each move. If it may be cut, a limit or a signal
// stops a long plan with a Failure.
void PrintSteps(State state, std::span<const Move> moves, bool may_be_cut = true);

// "16 solutions, digest c763bf7ddda3dbf5"
std::string DescribeList(const ListResult& result);

void PrintCount(const CountResult& result);
void PrintLayers(const ExploreResult& result);

}  // namespace decant::cli
