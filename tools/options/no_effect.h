// The cases in which a job takes an option, but the other options leave it without effect. Each
// function is an OptionSpec::why_no_effect.
#pragma once

#include <string>

#include "options/query.h"

namespace decant {

std::string GoalOfExplore(const Query& query, Interface interface);
std::string CostOfExplore(const Query& query, Interface interface);
std::string HeuristicOfBlindSearch(const Query& query, Interface interface);
std::string WidthWithoutBeam(const Query& query, Interface interface);
std::string FactorInStrategy(const Query& query, Interface interface);
std::string StepsOfSummary(const Query& query, Interface interface);
std::string WithoutRandomChoices(const Query& query, Interface interface);
std::string StrategiesOfPicture(const Query& query, Interface interface);

}  // namespace decant
