// The other two columns of the strategy table: why a row does not apply, and what it would cost.
#pragma once

#include <string_view>

#include "api/strategy_table.h"

namespace decant {

std::string_view UnlessCostFollowsMoves(const SolveJob& job);
std::string_view UnlessGoalsCanBeListed(const SolveJob& job);
std::string_view UnlessThin(const SolveJob& job);
Forecast ForecastBfs(const SolveJob& job);
Forecast ForecastBitmap(const SolveJob& job);
Forecast ForecastBidirectional(const SolveJob& job);
Forecast ForecastAStar(const SolveJob& job);
Forecast ForecastBothEndsByCost(const SolveJob& job);
Forecast ForecastArithmetic(const SolveJob& job);

std::string_view UnlessWhole(const ListJob& job);
std::string_view UnlessInOneWord(const ListJob& job);
Forecast ForecastPruned(const ListJob& job);
Forecast ForecastJoin(const ListJob& job);
Forecast ForecastOneWord(const ListJob& job);

std::string_view UnlessAcyclic(const CountJob& job);
std::string_view UnlessCorridors(const CountJob& job);
std::string_view UnlessSubsetsFit(const CountJob& job);
std::string_view UnlessMemoFits(const CountJob& job);
Forecast ForecastAcyclic(const CountJob& job);
Forecast ForecastCorridors(const CountJob& job);
Forecast ForecastSubsets(const CountJob& job);
Forecast ForecastMemo(const CountJob& job);
Forecast ForecastWalk(const CountJob& job);

}  // namespace decant
