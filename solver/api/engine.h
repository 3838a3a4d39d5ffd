// The public calls, on a checked puzzle and a budget that may be shared. They throw Failure.
#pragma once

#include <optional>

#include "api/strategy_table.h"
#include "base/options.h"
#include "decant/search.h"
#include "paths/prefixes.h"
#include "search/proofs.h"

namespace decant {

void RunSolve(const Model& model, const Strategy& strategy, const SolveOptions& options,
              Budget& budget, SolveResult& result);

void RunExplore(const Model& model, const Strategy& strategy, const Options& options,
                Budget& budget, ExploreResult& result);

void RunList(const Model& model, const Strategy& strategy, const ListOptions& options,
             const SolutionVisitor& visit, Budget& budget, ListResult& result);

void RunCount(const Model& model, const Strategy& strategy, const CountOptions& options,
              Budget& budget, CountResult& result);

inline void Disprove(const Proof& proof, Outcome& outcome) {
  outcome.status = Status::kUnsolvable;
  outcome.reason = proof.reason;
  outcome.message = proof.message;
}

}  // namespace decant
