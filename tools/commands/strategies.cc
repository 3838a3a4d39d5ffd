#include <algorithm>
#include <array>
#include <utility>

#include "base/json.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/console.h"
#include "decant/strategy.h"
#include "fmt/format.h"

namespace decant::cli {
namespace {

Json StrategiesAsJson() {
  Json rows = Json::array();
  for (const StrategyInfo& strategy : ListStrategies()) {
    std::vector<std::string_view> jobs;
    for (const Job job : strategy.jobs) jobs.push_back(NameOf(job));
    rows.push_back({{"name", strategy.name},
                    {"jobs", jobs},
                    {"optimal", strategy.optimal},
                    {"summary", strategy.summary},
                    {"for_comparison", strategy.for_comparison},
                    {"takes_heuristic", strategy.takes_heuristic}});
  }
  return rows;
}

std::string StrategiesOfGroup(Job job, bool for_comparison) {
  std::string text;
  for (const StrategyInfo& strategy : ListStrategies()) {
    if (strategy.for_comparison != for_comparison || std::ranges::count(strategy.jobs, job) == 0)
      continue;
    text += fmt::format("    {:<15}{}{}\n", strategy.name + (strategy.takes_heuristic ? " *" : ""),
                        strategy.summary,
                        job == Job::kSolve && !strategy.optimal ? " (may not be optimal)" : "");
  }
  if (text.empty()) return text;
  return (for_comparison ? "  For comparison:\n" : "  For use:\n") + text;
}

std::string StrategiesAsText() {
  constexpr std::array kHeadings = {
      std::pair{Job::kSolve, "find one plan"}, std::pair{Job::kAll, "list every solution"},
      std::pair{Job::kCount, "count the solutions"}, std::pair{Job::kExplore, "visit every state"}};
  std::string text;
  for (const auto& [job, purpose] : kHeadings) {
    text += fmt::format("{}: {}\n{}{}\n", NameOf(job), purpose,
                        StrategiesOfGroup(job, /*for_comparison=*/false),
                        StrategiesOfGroup(job, /*for_comparison=*/true));
  }
  return text +
         "Those for comparison are textbook methods, which auto does not need.\n"
         "\n* takes --heuristic, a lower bound on the cost that is still to come:\n"
         "    receivers      counts the jugs that must still gain or lose water\n"
         "    sums           counts the moves needed to add and subtract capacities up to an "
         "amount\n"
         "    potentials     adds up a table for each jug; the strongest for an exact state\n";
}

int RunStrategiesCommand(const Arguments& arguments) {
  Print(arguments.json() ? Dump(StrategiesAsJson()) + "\n" : StrategiesAsText());
  return kAnswered;
}

}  // namespace

Command StrategiesCommand() {
  return {"strategies",
          "list the ways to search, for --strategy and --heuristic",
          "",
          {},
          "  decant strategies",
          RunStrategiesCommand};
}

}  // namespace decant::cli
