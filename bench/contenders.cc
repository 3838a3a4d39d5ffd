#include "contenders.h"

#include <algorithm>

#include "base/failure.h"
#include "textbook.h"

namespace decant::bench {
namespace {

Contender OnThreads(std::string name, const std::string& strategy, int threads) {
  return {std::move(name), [=](const Puzzle& puzzle, CompareOptions options) {
            options.threads = threads;
            return RunStrategy(strategy, puzzle, std::move(options));
          }};
}

}  // namespace

Trial RunStrategy(const std::string& name, const Puzzle& puzzle, CompareOptions options) {
  options.strategies = {name};
  CompareResult result = Compare(puzzle, options);
  if (result.trials.empty()) throw Failure(result.status, result.reason, result.message);
  return std::move(result.trials[0]);
}

std::vector<Contender> HeadToHead(Job job, std::vector<std::string> names) {
  if (names.empty()) {
    names.emplace_back("textbook");
    for (const StrategyInfo& strategy : ListStrategies()) {
      if (std::ranges::count(strategy.jobs, job) > 0) names.push_back(strategy.name);
    }
  }
  std::vector<Contender> contenders;
  contenders.reserve(names.size());
  for (const std::string& name : names) {
    contenders.push_back({name, [name](const Puzzle& puzzle, const CompareOptions& options) {
                            return name == "textbook" ? RunTextbook(puzzle, options)
                                                      : RunStrategy(name, puzzle, options);
                          }});
  }
  return contenders;
}

std::vector<Contender> Ablation() {
  return {{"textbook", RunTextbook},
          {"packed-keys", ExploreWithPackedKeys},
          OnThreads("flat-hash", "bfs", 1),
          OnThreads("simd", "bitmap", 1),
          OnThreads("threads", "bitmap", 0)};
}

}  // namespace decant::bench
