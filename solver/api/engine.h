// The inside of the public calls, for the calls that are built from others. These work on a checked
// puzzle and a budget that may be shared, and throw Failure.
#pragma once

#include <functional>
#include <span>

#include "base/failure.h"
#include "base/options.h"
#include "decant/strategy.h"
#include "schedule/strategy.h"
#include "search/proofs.h"

namespace decant {

// The edge of the library, where failures become results. Runs `job` under the options' limits, and
// then fills in the outcome's statistics.
void Guard(const Options& options, Outcome& outcome, const std::function<void(Budget&)>& job);

// MakeModel, for a puzzle that this budget will pay to search.
Model ModelFor(Budget& budget, const Puzzle& puzzle, GoalUse goal_use = GoalUse::kNeeded);

void RunSolve(const Model& model, const Strategy& strategy, const SolveOptions& options,
              Budget& budget, SolveResult& result);

void RunExplore(const Model& model, const Strategy& strategy, const Options& options,
                Budget& budget, ExploreResult& result);

void RunList(const Model& model, const Strategy& strategy, const ListOptions& options,
             const SolutionVisitor& visit, Budget& budget, ListResult& result);

void RunCount(const Model& model, const Strategy& strategy, const CountOptions& options,
              Budget& budget, CountResult& result);

struct TrialOptions : SolveOptions {
  bool optimal = false;
  bool by_length = false;
};

// The options' own strategy is ignored, and their limits apply to this trial alone.
Trial RunTrial(const Puzzle& puzzle, Job job, const Strategy& strategy,
               const TrialOptions& options);

// Those that hit a limit or do not apply agree with anything. One that finds its own fault does
// not.
bool Agree(std::span<const Trial> trials);

struct StateSpace::Data {
  Model model;
  Budget* budget = nullptr;  // Set while Compare runs a user's strategy.
};

}  // namespace decant
