// What `auto` picks. Each sets `picked` to a strategy's name before it runs it.
#pragma once

#include <string>

#include "api/strategy_table.h"

namespace decant {

Finding SolveAutomatically(const SolveJob& job, std::string& picked);
LayerSizes ExploreAutomatically(const Model& model, Budget& budget, std::string& picked);
void ListAutomatically(const ListJob& job, std::string& picked);
Counts CountAutomatically(const CountJob& job, std::string& picked);

}  // namespace decant
