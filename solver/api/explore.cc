#include <numeric>

#include "api/auto.h"
#include "api/engine.h"
#include "api/guard.h"
#include "model/relabeling.h"

namespace decant {

void RunExplore(const Model& model, const Strategy& strategy, const Options& options,
                Budget& budget, ExploreResult& result) {
  result.stats.strategy = strategy.name;
  const Model reduced = options.shortcuts ? Reduce(model).model : model;
  result.layers =
      RunMethod(strategy, &Strategy::explore, SolveJob{reduced, budget}, result.stats.strategy);
  result.states = std::reduce(result.layers.begin(), result.layers.end());
  result.status = Status::kExplored;
}

ExploreResult Explore(const Puzzle& puzzle, const Options& options) {
  ExploreResult result;
  Guard(options, result, [&](Budget& budget) {
    RunExplore(MakeModel(puzzle, GoalUse::kIgnored), FindStrategy(options.strategy, Job::kExplore),
               options, budget, result);
  });
  return result;
}

}  // namespace decant
