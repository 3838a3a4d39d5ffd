// A quick guess at the number of solutions, for choosing among strategies.

#pragma once

#include "graph/graph.h"

namespace decant {

// At least 1, and usually within a factor of ten.
double GuessCount(const Graph& graph, Budget& budget);

}  // namespace decant
