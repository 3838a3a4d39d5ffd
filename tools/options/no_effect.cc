#include "options/no_effect.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/moves.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "options/option_table.h"

namespace decant {
namespace {

std::string SpelledFor(const Query& query, Interface interface, std::string_view name) {
  return FindOption(name, query.ask, interface)->Spelled(interface);
}

// "astar" for "AStar:sums".
std::string BareStrategyName(std::string_view choice) {
  return Lower(Trim(choice.substr(0, choice.find(':'))));
}

// Null for an unknown name, which the library refuses.
const StrategyInfo* InfoOf(std::string_view choice) {
  static const std::vector<StrategyInfo> kStrategies = ListStrategies();
  const auto found = std::ranges::find(kStrategies, BareStrategyName(choice), &StrategyInfo::name);
  return found == kStrategies.end() ? nullptr : &*found;
}

bool IsBlindStrategy(std::string_view choice) {
  const StrategyInfo* strategy = InfoOf(choice);
  return strategy != nullptr && !strategy->takes_heuristic;
}

// The options that a name such as "astar:sums:1.5" or "beam:1000" sets outweigh those given apart.
std::string WhyOutweighed(const Query& query, std::string_view option) {
  const std::vector<std::string> words = absl::StrSplit(Lower(query.common.strategy), ':');
  for (const std::string& typed : std::span(words).subspan(1)) {
    const std::string_view word = Trim(typed);
    const bool is_whole = word.find_first_not_of("0123456789") == word.npos;
    const std::string_view sets = std::ranges::count(kNames<Heuristic>, word) > 0 ? "heuristic"
                                  : is_whole && Trim(words[0]) == "beam"          ? "width"
                                                                                  : "within";
    if (sets == option)
      return fmt::format("with the strategy {}, which has its own", Quote(query.common.strategy));
  }
  return "";
}

bool IsAboutEverySolution(const Query& query, Interface interface) {
  if (query.ask == Ask::kVerify)
    return query.verify.expect == Expect::kAll || query.verify.expect == Expect::kAllOptimal;
  if (query.ask != Ask::kCompare) return query.ask == Ask::kAll || query.ask == Ask::kCount;
  // On the command line, the job is `all` by default.
  if (!query.Has("job")) return interface == Interface::kFlag;
  return query.compare.job == Job::kAll || query.compare.job == Job::kCount;
}

}  // namespace

std::string GoalOfExplore(const Query& query, Interface /*interface*/) {
  return query.ask == Ask::kExplore ? "on explore, which visits every state" : "";
}

std::string CostOfExplore(const Query& query, Interface interface) {
  if (query.ask != Ask::kExplore || CountsMoves(query.puzzle) || query.Has("amounts") ||
      query.Has("totals"))
    return "";
  return fmt::format("on explore without {} or {}", SpelledFor(query, interface, "amounts"),
                     SpelledFor(query, interface, "totals"));
}

std::string HeuristicOfBlindSearch(const Query& query, Interface interface) {
  if (query.common.heuristic == Heuristic::kAuto) return "";
  if (query.ask == Ask::kExplore) return "on explore, which has no goal";
  // It finds the states that lie near a solution, whichever strategy then lists or counts them.
  if (IsAboutEverySolution(query, interface)) return "";
  std::vector<std::string> names =
      query.ask == Ask::kCompare ? query.compare.strategies : query.draw.strategies;
  if (names.empty()) names = absl::StrSplit(query.common.strategy, ',');
  if (!std::ranges::all_of(names, IsBlindStrategy))
    return names.size() == 1 ? WhyOutweighed(query, "heuristic") : "";
  return fmt::format("with the strategy {}", fmt::join(names, " or "));
}

std::string WidthWithoutBeam(const Query& query, Interface /*interface*/) {
  return BareStrategyName(query.common.strategy) == "beam" ? WhyOutweighed(query, "width")
                                                           : "unless the strategy is beam";
}

std::string FactorInStrategy(const Query& query, Interface /*interface*/) {
  const StrategyInfo* strategy = InfoOf(query.common.strategy);
  if (strategy != nullptr && strategy->optimal && !strategy->takes_factor)
    return fmt::format("on the search of {}, which always finds the optimum", strategy->name);
  return WhyOutweighed(query, "within");
}

std::string StepsOfSummary(const Query& query, Interface interface) {
  return query.Has("summary") ? "with " + SpelledFor(query, interface, "summary") : "";
}

std::string WithoutRandomChoices(const Query& query, Interface interface) {
  const std::string_view needed = query.ask == Ask::kAll ? "sample" : "estimate";
  if (query.ask == Ask::kGenerate || query.Has(needed)) return "";
  return "without " + SpelledFor(query, interface, needed);
}

std::string StrategiesOfPicture(const Query& query, Interface /*interface*/) {
  return query.draw.view == View::kSearch ? "" : "unless the view is search";
}

}  // namespace decant
