// Listing and counting work on a finished graph, so their costs can be estimated from its size and
// from a sampled guess at the number of solutions. The figures are measured on the listing and
// counting suites.
#include <algorithm>
#include <cmath>

#include "paths/estimate/estimate.h"
#include "schedule/strategy_table.h"

namespace decant {
namespace {

// Tables of endings pay where many paths share them, as they do from 4.5 moves a state.
bool IsDense(const Graph& graph) {
  return graph.successors.vertices.size() > size_t{graph.size()} * 9 / 2;
}

// The table costs more than it saves where solutions are short or few, or where the graph is so
// large that only very short endings fit.
bool JoinPays(const ListJob& job) {
  constexpr double kManySolutions = 50'000;
  constexpr uint64_t kHighLimit = 400'000;
  constexpr Vertex kLargeGraph = 20'000;
  const Graph& graph = job.graph;
  if (graph.max_moves < 10) return false;
  if (job.output.WantsOnlyTally()) {
    return graph.IsBounded() && (IsDense(graph) || (graph.size() < 10 * kLargeGraph &&
                                                    GuessCount(graph, graph.max_moves, job.budget) >
                                                        10 * kManySolutions));
  }
  return job.output.limit().value_or(UINT64_MAX) > kHighLimit && graph.size() > 14 &&
         graph.size() < kLargeGraph &&
         GuessCount(graph, graph.max_moves, job.budget) > kManySolutions;
}

struct Candidate {
  const Strategy* strategy;
  double expected_steps;
};

// The methods that take exponential time, the cheapest first.
std::vector<Candidate> RankCounters(const CountJob& job) {
  const Graph& graph = job.graph;
  const double solutions = GuessCount(graph, graph.max_moves, job.budget);
  std::vector<Candidate> candidates;
  // It tries each order of the hubs.
  const auto hubs = job.roots.IsWhole() ? CountHubs(graph, job.budget) : std::nullopt;
  if (hubs) candidates.push_back({Row("corridors"), std::tgamma(static_cast<double>(*hubs) + 1)});
  if (graph.size() <= kMostSubsetVertices) {
    const auto states = static_cast<int>(graph.size() - graph.goals.size());
    candidates.push_back({Row("subsets"), 2000 + std::ldexp(1.0 / 8, states)});
  }
  // Under a bound on moves, paths share far fewer entries.
  if (graph.size() <= kMostMemoVertices)
    candidates.push_back({Row("memo"), solutions * (graph.IsBounded() ? 1 : 0.5)});
  // A walk of years is no better than giving up, unless nothing else applies.
  const double walk = solutions * (graph.IsBounded() ? 0.1 : 2);
  if (walk < 1e16 || candidates.empty()) candidates.push_back({Row("walk"), walk});
  std::ranges::stable_sort(candidates, {}, &Candidate::expected_steps);
  return candidates;
}

}  // namespace

Schedule ScheduleList(const ListJob& job) {
  Schedule stages;
  if (JoinPays(job)) stages.push_back({Row("join")});
  if (job.graph.size() <= kMostOneWordVertices && IsDense(job.graph))
    stages.push_back({Row("bitmask")});
  stages.push_back({Row("pruned")});
  return stages;
}

bool IsCountedInLinearTime(const Graph& graph, Budget& budget) {
  return IsAcyclic(graph, budget) || SuitsCorridors(graph, budget);
}

Schedule ScheduleCount(const CountJob& job) {
  // A few seconds for a memo of a lucky shape, where nothing else could ever end.
  const double steps_for_a_last_try = job.graph.size() <= 256 ? 1e8 : 4e7;
  const bool is_hopeless = job.has_too_many_to_visit && job.graph.size() > kMostSubsetVertices;
  return ScheduleCountWithin(job, is_hopeless ? steps_for_a_last_try : kEndlessSteps);
}

Schedule ScheduleCountWithin(const CountJob& job, double most_steps) {
  const Graph& graph = job.graph;
  if (IsAcyclic(graph, job.budget)) return {{Row("layers")}};
  if (job.roots.IsWhole() && SuitsCorridors(graph, job.budget)) return {{Row("corridors")}};
  // An entry of the memo is slow to add by length, and so few subsets take under a millisecond.
  if (job.by_length && graph.size() > 10 && graph.size() <= 21) return {{Row("subsets")}};
  // So small a memo is filled sooner than a guess is made.
  if (graph.size() <= 14) return {{Row("memo")}};

  const std::vector<Candidate> candidates = RankCounters(job);
  Schedule stages;
  // In a graph of a lucky shape, such as that of many equal jugs, the memo stays small however many
  // solutions there are.
  constexpr double kStepsForALuckyMemo = 5e8;
  if (graph.size() <= kMostMemoVertices) {
    if (most_steps != kEndlessSteps) {
      stages.push_back({.strategy = Row("memo"), .budget = most_steps});
    } else if (candidates[0].strategy != Row("memo")) {
      stages.push_back({.strategy = Row("memo"),
                        .budget = std::min(kStepsForALuckyMemo, candidates[0].expected_steps / 3)});
    }
  }
  for (const auto& [strategy, expected_steps] : candidates) {
    // The guess may be far too low, and only the other two estimates do not rest on it.
    const bool is_sure = strategy == Row("corridors") || strategy == Row("subsets");
    if (most_steps == kEndlessSteps || (is_sure && expected_steps <= most_steps))
      stages.push_back({strategy});
  }
  return stages;
}

Skipping ChooseSkipping(const ListJob& job, const BigCount& skip) {
  // Listing this many states and dropping them takes a few hundredths of a second.
  constexpr Limb kMostStatesDropped = Limb{1} << 22;
  const Graph& graph = job.graph;
  // Dropping needs the solutions in order, which a tally alone would not otherwise pay for.
  if (skip <= kMostStatesDropped / (graph.max_moves + 1) && !job.output.WantsOnlyTally())
    return Skipping::kByDropping;
  // `subsets` takes about as long as a walk past 2^states / 16 solutions, whatever the bound.
  const Vertex states = graph.size() - graph.goals.size();
  if (graph.size() <= kMostSubsetVertices && skip >= (Limb{1} << states) / 16)
    return Skipping::kByCountingAll;
  if (IsCountedInLinearTime(graph, job.budget)) return Skipping::kByCountingAll;
  // A walk passes some billions of solutions a second. Beyond a minute of that only a lucky memo
  // can help. It takes one length at a time, and a sparse graph may have too many.
  const bool has_few_lengths =
      graph.size() > kMostMemoVertices && graph.max_moves - graph.to_goal[kStart] < 32;
  const bool walks =
      (IsDense(graph) || has_few_lengths) && skip < 3e11 && !job.output.WantsOnlyTally();
  return walks ? Skipping::kByWalking : Skipping::kByCountingLengths;
}

Sharding ChooseSharding(const Graph& graph, Shard shard, Budget& budget) {
  // A count that takes linear time is not worth dividing.
  if (IsAcyclic(graph, budget) || CountHubs(graph, budget)) return Sharding::kAllToTheFirst;
  return shard.count > 1 && IsShardedInPieces(graph) ? Sharding::kByPieces : Sharding::kByPrefixes;
}

}  // namespace decant
