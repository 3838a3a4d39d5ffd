// Gives listing and counting the least graph that holds the solutions asked for.
//
// A small space is simply searched whole. In a large one, the optimal solutions and those within a
// bound on moves are found through the lens; and a list that may be cut short is given in rounds,
// each with a longer bound than the last.
#pragma once

#include <functional>
#include <optional>

#include "api/strategy_table.h"
#include "graph/build.h"
#include "search/proofs.h"

namespace decant {

class GraphSource {
 public:
  // Sets the outcome's status to what a finished run has, once it is known if there is a solution.
  GraphSource(const Model& model, const Strategy& strategy, const Options& options, bool optimal,
              const std::optional<Shard>& shard, Budget& budget, Outcome& outcome);

  // The graph of all the solutions, unless there is none.
  std::optional<Graph> Whole();

  // Calls use(graph, fewest_moves) with graphs whose solutions of at least that many moves are, in
  // turn, all the solutions, the shortest first.
  void InRounds(const std::function<void(const Graph&, int32_t)>& use);

 private:
  GraphJob JobWith(StepLimit& patience) const {
    return {puzzle_, strategy_.traversal, patience, budget_};
  }
  bool IsDisprovedCheaply();
  void Conclude(const std::optional<Proof>& proof);
  std::optional<Graph> Conclude(Graph graph);

  std::optional<Graph> TryPlainly(double steps);
  Graph BuildCheapest();
  Graph BuildThroughTheLens(int64_t max_moves);
  // Concludes if there is no solution.
  std::optional<int64_t> FewestMoves();

  const Model& model_;
  const Strategy& strategy_;
  const Options& options_;
  const bool optimal_;
  const bool is_shard_;
  Budget& budget_;
  Outcome& outcome_;
  const Relabeling puzzle_;
  std::optional<Guide> guide_;
  double steps_on_last_lens_ = 0;
};

}  // namespace decant
