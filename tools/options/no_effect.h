// The cases in which a job takes an option, but the other options leave it without effect. Each
// function is an OptionSpec::why_no_effect.
#pragma once

#include <string>

#include "options/request.h"

namespace decant {

std::string GoalOfExplore(const Request& request, Interface interface);
std::string CostOfExplore(const Request& request, Interface interface);
std::string HeuristicOfBlindSearch(const Request& request, Interface interface);
std::string WidthWithoutBeam(const Request& request, Interface interface);
std::string FactorInStrategy(const Request& request, Interface interface);
std::string StepsOfSummary(const Request& request, Interface interface);
std::string WithoutRandomChoices(const Request& request, Interface interface);
std::string StrategiesOfPicture(const Request& request, Interface interface);

}  // namespace decant
