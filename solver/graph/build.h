// Builds the compact Graph of a puzzle. However it is built, it comes out the same.
#pragma once

#include "graph/graph.h"
#include "heuristics/guide.h"
#include "model/relabeling.h"

namespace decant {

enum class Traversal { kBreadthFirst, kDepthFirst };

struct GraphJob {
  const Relabeling& puzzle;  // The search is on its model, and the graph has the original amounts.
  Traversal traversal;
  Budget& budget;
};

// Visits every state within the puzzle's bound on moves.
Graph BuildWholeGraph(const GraphJob& job);

// The graph under a bound of `max_moves`, visiting little more than it holds (lens.h).
Graph BuildLensGraph(const GraphJob& job, const Guide& guide, int64_t max_moves);

// The same graph, from a forward search that the guide alone keeps in range.
Graph BuildGuidedGraph(const GraphJob& job, const Guide& guide, int64_t max_moves);

// These give an acyclic graph whose paths are exactly the optimal solutions. The first is for where
// cost follows moves. In the others, under a bound on moves, a state may stand more than once.
Graph BuildShortestGraph(const GraphJob& job);
Graph BuildCheapestGraph(const GraphJob& job, const Guide& guide);
Graph BuildCheapestGraphFromBothEnds(const GraphJob& job);

// Each reachable state's fewest moves, from a graph that is built depth first. It sets
// `farthest`, unless that is null, to a state that needs the most.
Vector<int32_t> DistancesByDepthFirst(const Model& model, State* farthest, Budget& budget);

}  // namespace decant
