// The graph of all of a puzzle's solutions, for tests of what works on one.
#pragma once

#include "api/engine.h"
#include "schedule/graph_source.h"

namespace decant::testing {

class WholeGraph {
 public:
  // The puzzle must have a solution.
  explicit WholeGraph(const Puzzle& puzzle) : model_(MakeModel(puzzle)) {}

  const Graph& graph() { return *source_.Whole(); }
  Budget& budget() { return budget_; }

 private:
  const Options options_;
  const Model model_;
  Budget budget_{options_};
  Outcome outcome_;
  GraphSource source_{model_,       AutoStrategy(), options_, /*optimal=*/false,
                      std::nullopt, budget_,        outcome_};
};

}  // namespace decant::testing
