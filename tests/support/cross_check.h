// Holds every strategy to the oracle on one puzzle.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "api/compare.h"
#include "api/strategy_table.h"
#include "decant/puzzle.h"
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
  uint64_t runs = 0;  // Of a strategy that applied.
  bool was_listed = false;
  bool is_solvable = false;
};

CrossCheckReport CrossCheck(const Puzzle& puzzle, const CrossCheckSettings& settings);

// Varies the threads, the shortcuts and the heuristic with the seed.
CrossCheckReport CrossCheckRandomPuzzle(uint64_t seed, size_t most_paths,
                                        Puzzle (*draw)(uint64_t) = RandomPuzzle);

std::string Describe(const Puzzle& puzzle);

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
