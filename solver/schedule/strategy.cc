#include "schedule/strategy.h"

#include <algorithm>
#include <optional>

#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"
#include "formats/strategy_name.h"
#include "schedule/strategy_table.h"

namespace decant {
namespace {

bool DoesSomeJob(const Strategy& strategy) {
  return std::ranges::any_of(kJobs, [&](Job job) { return strategy.Does(job); });
}

// Those that do the job, or any job.
std::string NamesOfStrategies(std::optional<Job> job) {
  std::string names;
  for (const Strategy& strategy : kStrategies) {
    if (job ? strategy.Does(*job) : DoesSomeJob(strategy))
      names.append(names.empty() ? "" : ", ").append(strategy.name);
  }
  return names;
}

// Whichever strategy lists or counts, a heuristic guides the search for its graph.
bool TakesHeuristic(const Strategy& strategy, Job job) {
  return job == Job::kSolve ? strategy.takes_heuristic || strategy.IsAuto() : job != Job::kExplore;
}

}  // namespace

std::string Stage::Name() const {
  std::string name(strategy->name);
  if (has_own_heuristic) name += ":own";
  if (heuristic != Heuristic::kAuto) name.append(":").append(NameOf(heuristic));
  if (width != 0) name += fmt::format(":{}", width);
  if (weight != 1) name += weight == kAnyFactor ? ":any" : fmt::format(":{:g}", weight);
  return name;
}

bool Strategy::Does(Job job) const {
  switch (job) {
    case Job::kSolve:
      return solve.Exists();
    case Job::kAll:
      return list.Exists();
    case Job::kCount:
      return count.Exists();
    case Job::kExplore:
      return explore.Exists();
  }
  return false;
}

std::span<const Strategy> Strategies() { return kStrategies; }
const Strategy& AutoStrategy() { return *Row("auto"); }

std::vector<StrategyInfo> ListStrategies() {
  std::vector<StrategyInfo> list;
  for (const Strategy& strategy : kStrategies) {
    if (!DoesSomeJob(strategy)) continue;
    list.push_back({std::string(strategy.name),
                    std::string(strategy.summary),
                    {},
                    strategy.optimal,
                    strategy.for_comparison,
                    strategy.takes_heuristic || strategy.list.schedule != nullptr,
                    strategy.takes_factor});
    std::ranges::copy_if(kJobs, std::back_inserter(list.back().jobs),
                         [&](Job job) { return strategy.Does(job); });
  }
  return list;
}

const Strategy& StrategyNamed(std::string_view name) {
  const auto* strategy = std::ranges::find(kStrategies, name, &Strategy::name);
  if (strategy != kStrategies.end() && DoesSomeJob(*strategy)) return *strategy;
  throw BadInput(
      fmt::format("strategy: {} is not one; choose from {}", Quote(name), NamesOfStrategies({})));
}

const Strategy& ChooseStrategy(const StrategyChoice& choice, Job job, SolveOptions& options,
                               const std::map<std::string, OwnHeuristic>& own) {
  const Strategy& strategy = StrategyNamed(choice.strategy);
  if (!strategy.Does(job)) {
    throw Unsupported(fmt::format("strategy: {} is not one for {}; choose from {}",
                                  Quote(strategy.name), NameOf(job), NamesOfStrategies(job)));
  }
  if (choice.within && (job != Job::kSolve || !strategy.takes_factor)) {
    throw BadInput(
        fmt::format("strategy: {} takes no factor for {}; auto, astar and beam take one for solve",
                    strategy.name, NameOf(job)));
  }
  if (choice.within) options.within = choice.within;
  if (choice.width != 0) options.width = choice.width;
  if (choice.heuristic.empty()) return strategy;
  const bool is_own = own.contains(choice.heuristic);
  if (!TakesHeuristic(strategy, job) || (is_own && job != Job::kSolve))
    throw BadInput(
        fmt::format("strategy: {} takes no heuristic for {}", strategy.name, NameOf(job)));
  if (is_own) {
    options.own_heuristic = own.at(choice.heuristic);
  } else if (choice.heuristic == "own") {
    throw BadInput(fmt::format("strategy: {}:own needs a heuristic of your own", strategy.name));
  } else {
    options.heuristic = ParseName<Heuristic>(choice.heuristic, "heuristic");
  }
  return strategy;
}

const Strategy& ChooseStrategy(Job job, Options& options) {
  SolveOptions chosen;
  chosen.heuristic = options.heuristic;
  const Strategy& strategy = ChooseStrategy(ParseStrategy(options.strategy), job, chosen);
  if (chosen.within || chosen.width != 0)
    throw BadInput(
        fmt::format("strategy: {} has a factor or width, which only solve and compare take",
                    Quote(options.strategy)));
  options.heuristic = chosen.heuristic;
  return strategy;
}

}  // namespace decant
