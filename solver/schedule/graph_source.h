// Gives listing and counting the least graph that holds the solutions asked for.
//
// A small space is simply searched whole. In a large one, the optimal solutions and those within a
// bound on moves lie on few of the states, and the searches of ScheduleGraph find those. A list
// that may be cut short is given in rounds, each with a longer bound than the last.
#pragma once

#include <functional>
#include <optional>

#include "schedule/strategy.h"
#include "search/proofs.h"

namespace decant {

class GraphSource {
 public:
  // Sets the outcome's status to what a finished run has, once it is known if there is a solution.
  GraphSource(const Model& model, const Strategy& strategy, const Options& options, bool optimal,
              const std::optional<Shard>& shard, Budget& budget, Outcome& outcome);

  // Whether a short search of the whole space settles the puzzle.
  bool IsSmall();

  // The graph of all the solutions, or null if there is none. It lives as long as this does.
  const Graph* Whole();

  // Calls use(graph, fewest_moves, is_whole), while that returns true, with graphs whose solutions
  // of at least that many moves are, in turn, all the solutions, the shortest first. Only the first
  // `wanted` of the list are sure to be there.
  void InRounds(double wanted, const std::function<bool(const Graph&, int32_t, bool)>& use);

  // In a large space, calls look(graph, is_whole) with the graphs of the first few rounds. They may
  // show that the whole one is not worth building.
  void Preview(const std::function<void(const Graph&, bool)>& look);

 private:
  bool IsDisprovedCheaply();
  void Conclude(const std::optional<Proof>& proof);
  void Conclude(Graph whole);

  GraphJob JobFor(const Relabeling& puzzle, int64_t max_moves, bool optimal);
  // At the whole space. 0 if the strategy or the heuristic asks for another search.
  double StepsForAFirstTry() const;
  std::optional<Graph> TryWholeSpace(double steps);
  Schedule ScheduleFor(const GraphJob& job) const;
  void BuildInALargeSpace();
  // Of the optimal solutions if those were asked for, and else of those within the job's moves.
  // Nothing if every stage used up its budget.
  std::optional<Graph> Build(const Schedule& schedule, const GraphJob& job);
  // These conclude whether there is a solution.
  std::optional<Effort> Solve(const Model& model, Incumbent& incumbent);
  std::optional<int64_t> FewestMoves();

  bool ShrinksVessels() const;
  // Gives each vessel just the room that plans of this effort, by this pricing, may need.
  void ShrinkVessels(Effort most, const Pricing& pricing);

  const Model& model_;
  const Strategy& strategy_;
  const Options& options_;
  const bool optimal_;
  const bool is_shard_;
  Budget& budget_;
  Outcome& outcome_;
  const Relabeling puzzle_;
  Relabeling shrunk_ = puzzle_;  // For every stage but a search of the whole space.
  GuideCache guides_{shrunk_.model, budget_};
  Incumbent incumbent_{puzzle_.model, std::nullopt, budget_};
  std::optional<Graph> whole_;
  bool is_settled_ = false;  // whole_ is known, or there is no solution.
  double steps_tried_whole_ = -1;
  std::optional<int64_t> fewest_moves_;
  Stage last_winner_;
  double steps_of_last_winner_ = 0;
};

}  // namespace decant
