// Holds every strategy to the oracle on one puzzle.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "api/engine.h"
#include "decant/puzzle.h"
#include "schedule/strategy.h"
#include "support/random_puzzle.h"

namespace decant::testing {

struct CrossCheckSettings {
  int threads = 1;
  bool shortcuts = true;
  size_t most_paths = 3000;  // Puzzles with more are only solved and explored.
  std::span<const Strategy> strategies = Strategies();
  Heuristic heuristic = Heuristic::kAuto;
};

struct CrossCheckReport {
  std::vector<std::string> faults;
  // How often each strategy applied and answered, by names such as "solve bfs".
  std::map<std::string, uint64_t> runs;
  bool was_listed = false;
  bool is_solvable = false;
  // For each search, how often it ran beside a rival that had also begun.
  std::map<std::string, uint64_t> turns;
};

CrossCheckReport CrossCheck(const Puzzle& puzzle, const CrossCheckSettings& settings);

// Varies the threads, the shortcuts and the heuristic with the seed. With a heuristic given, it
// runs only the strategies that take one, and `beam`. For one seed in four, `auto` runs again with
// turns so short that its searches take them even on the oracle's small puzzles.
CrossCheckReport CrossCheckRandomPuzzle(uint64_t seed, size_t most_paths,
                                        Puzzle (*draw)(uint64_t) = RandomPuzzle,
                                        std::optional<Heuristic> heuristic = std::nullopt);

std::string Describe(const Puzzle& puzzle);

// What the jobs of one search need, for tests that call it directly.
class Jobs {
 public:
  Jobs(const Model& model, Budget& budget) : puzzle_(Unchanged(model)), budget_(budget) {}

  SolveJob ForPlan() { return {puzzle_.model, budget_, incumbent_}; }
  GraphJob ForGraph(bool optimal = false) {
    return {puzzle_, budget_, incumbent_, guides_, optimal};
  }

 private:
  const Relabeling puzzle_;
  Budget& budget_;
  Incumbent incumbent_{puzzle_.model, std::nullopt, budget_};
  GuideCache guides_{puzzle_.model, budget_};
};

// A trial for each of the strategies that does the job.
inline std::vector<Trial> RunTrials(const Puzzle& puzzle, Job job,
                                    std::span<const Strategy> strategies,
                                    const TrialOptions& options) {
  std::vector<Trial> trials;
  for (const Strategy& strategy : strategies) {
    if (strategy.Does(job)) trials.push_back(RunTrial(puzzle, job, strategy, options));
  }
  return trials;
}

}  // namespace decant::testing
