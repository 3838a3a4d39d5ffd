#include "options/no_effect.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/moves.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/strategy_name.h"
#include "options/option_table.h"

namespace decant {
namespace {

std::string SpelledFor(const Request& request, Interface interface, std::string_view name) {
  return FindOption(name, request.ask, interface)->Spelled(interface);
}

// Null for an unknown name, which the library refuses.
const StrategyInfo* InfoOf(std::string_view name) {
  static const std::vector<StrategyInfo> kStrategies = ListStrategies();
  const auto found =
      std::ranges::find(kStrategies, ParseStrategy(name).strategy, &StrategyInfo::name);
  return found == kStrategies.end() ? nullptr : &*found;
}

bool IsBlindStrategy(std::string_view name) {
  const StrategyInfo* strategy = InfoOf(name);
  return strategy != nullptr && !strategy->takes_heuristic;
}

// What a name such as "astar:sums:1.5" or "beam:1000" sets outweighs the option that is given
// apart.
std::string OutweighedByName(const Request& request) {
  return fmt::format("with the strategy {}, which has its own", Quote(request.strategy));
}

bool IsAboutEverySolution(const Request& request, Interface interface) {
  if (request.ask == Ask::kVerify) return ExpectsList(request);
  if (request.ask != Ask::kCompare) return request.ask == Ask::kAll || request.ask == Ask::kCount;
  // On the command line, the job is `all` by default.
  if (!request.job) return interface == Interface::kFlag;
  return request.job == Job::kAll || request.job == Job::kCount;
}

}  // namespace

std::string GoalOfExplore(const Request& request, Interface /*interface*/) {
  return request.ask == Ask::kExplore ? "on explore, which visits every state" : "";
}

std::string CostOfExplore(const Request& request, Interface interface) {
  if (request.ask != Ask::kExplore || CountsMoves(request.puzzle) || request.amounts ||
      request.totals)
    return "";
  return fmt::format("on explore without {} or {}", SpelledFor(request, interface, "amounts"),
                     SpelledFor(request, interface, "totals"));
}

std::string HeuristicOfBlindSearch(const Request& request, Interface interface) {
  if (request.heuristic == Heuristic::kAuto) return "";
  if (request.ask == Ask::kExplore) return "on explore, which has no goal";
  // It finds the states that lie near a solution, whichever strategy then lists or counts them.
  if (IsAboutEverySolution(request, interface)) return "";
  const bool takes_several = request.ask == Ask::kCompare || request.ask == Ask::kDraw;
  std::vector<std::string> names = request.strategies;
  if (!takes_several || names.empty()) names = absl::StrSplit(request.strategy, ',');
  if (std::ranges::all_of(names, IsBlindStrategy))
    return fmt::format("with the strategy {}", fmt::join(names, " or "));
  const bool has_its_own = names.size() == 1 && !ParseStrategy(request.strategy).heuristic.empty();
  return has_its_own ? OutweighedByName(request) : "";
}

std::string WidthWithoutBeam(const Request& request, Interface /*interface*/) {
  const StrategyChoice choice = ParseStrategy(request.strategy);
  if (choice.strategy != "beam") return "unless the strategy is beam";
  return choice.width != 0 ? OutweighedByName(request) : "";
}

std::string FactorInStrategy(const Request& request, Interface /*interface*/) {
  const StrategyInfo* strategy = InfoOf(request.strategy);
  if (strategy != nullptr && strategy->optimal && !strategy->takes_factor)
    return fmt::format("on the search of {}, which always finds the optimum", strategy->name);
  return ParseStrategy(request.strategy).within ? OutweighedByName(request) : "";
}

std::string StepsOfSummary(const Request& request, Interface interface) {
  return request.summary ? "with " + SpelledFor(request, interface, "summary") : "";
}

std::string WithoutRandomChoices(const Request& request, Interface interface) {
  const bool lists = request.ask == Ask::kAll;
  const bool is_random = lists ? request.sample.has_value() : request.estimate;
  if (request.ask == Ask::kGenerate || is_random) return "";
  return "without " + SpelledFor(request, interface, lists ? "sample" : "estimate");
}

std::string StrategiesOfPicture(const Request& request, Interface /*interface*/) {
  return request.view == View::kSearch ? "" : "unless the view is search";
}

}  // namespace decant
