#include "base/json.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/console.h"
#include "decant/strategy.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {
namespace {

int RunStrategiesCommand(const Arguments& arguments) {
  Json rows = Json::array();
  std::string text;
  for (const StrategyInfo& strategy : ListStrategies()) {
    std::vector<std::string_view> jobs;
    for (const Job job : strategy.jobs) jobs.push_back(NameOf(job));
    rows.push_back({{"name", strategy.name},
                    {"jobs", jobs},
                    {"optimal", strategy.optimal},
                    {"summary", strategy.summary}});
    text += fmt::format("{:<15}{:<25}{}\n", strategy.name, fmt::format("{}", fmt::join(jobs, ",")),
                        strategy.summary);
  }
  Print(arguments.json() ? Dump(rows) + "\n" : text);
  return kAnswered;
}

}  // namespace

Command StrategiesCommand() {
  return {"strategies", "list what --strategy takes", "",
          {},           "  decant strategies",        RunStrategiesCommand};
}

}  // namespace decant::cli
