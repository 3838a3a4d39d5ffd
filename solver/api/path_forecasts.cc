// Forecasts for listing and counting. The ratios are measured on the listing and counting suites.
#include <cmath>

#include "api/forecasts.h"
#include "paths/count/guess.h"
#include "paths/count/strategies.h"
#include "paths/list/strategies.h"

namespace decant {
namespace {

// Tails and cached sums pay where many paths share them, as they do from 4.5 moves a state.
bool Branches(const Graph& graph) {
  return graph.successors.vertices.size() > size_t{graph.size()} * 9 / 2;
}

double GuessCount(const CountJob& job) {
  return job.guess ? *job.guess : job.guess.emplace(GuessCount(job.graph, job.budget));
}

// Years of work: such a row is only a last resort.
double UnlessHopeless(double steps) { return steps < 1e16 ? steps : kEndlessSteps; }

}  // namespace

std::string_view UnlessWhole(const ListJob& job) {
  return job.roots.IsWhole() ? "" : "cannot list a shard";
}

std::string_view UnlessInOneWord(const ListJob& job) {
  return job.graph.size() <= kMostOneWordVertices
             ? ""
             : "takes puzzles with at most 64 states between the start and the goal";
}

// Every listing takes time in proportion to its solutions, so these are steps for each.
Forecast ForecastPruned(const ListJob& /*job*/) { return {2}; }

Forecast ForecastOneWord(const ListJob& job) { return {Branches(job.graph) ? 1.0 : 3.0}; }

Forecast ForecastJoin(const ListJob& job) {
  // Under 10 moves the table of tails costs more than the walk that it saves.
  const Graph& graph = job.graph;
  if (graph.max_moves < 10) return {4};
  // So it does for few solutions, and where the graph is so large that tails must be very short.
  constexpr double kSolutionsWorthTails = 50'000;
  constexpr Vertex kMostVertices = 20'000;
  if (job.output.WantsOnlyTally()) {
    const bool pays =
        graph.IsBounded() && (Branches(graph) || (graph.size() < 10 * kMostVertices &&
                                                  job.GuessCount() > 10 * kSolutionsWorthTails));
    return {pays ? 0.1 : 4};
  }
  const bool are_many = job.output.limit().value_or(UINT64_MAX) > kSolutionsWorthTails &&
                        graph.size() > 14 && graph.size() < kMostVertices &&
                        job.GuessCount() > kSolutionsWorthTails;
  return {are_many ? 0.5 : 4};
}

std::string_view UnlessAcyclic(const CountJob& job) {
  return IsAcyclic(job.graph, job.budget)
             ? ""
             : "takes --optimal, or puzzles where no state can be reached again";
}

std::string_view UnlessCorridors(const CountJob& job) {
  return job.roots.IsWhole() && CountHubs(job.graph, job.budget)
             ? ""
             : "takes three jugs that only pour, or two with a tap";
}

std::string_view UnlessSubsetsFit(const CountJob& job) {
  return job.graph.size() <= kMostSubsetVertices
             ? ""
             : "takes puzzles with at most 40 states between the start and the goal";
}

std::string_view UnlessMemoFits(const CountJob& job) {
  return job.graph.size() <= kMostMemoVertices
             ? ""
             : "takes puzzles with at most 1024 states between the start and the goal";
}

Forecast ForecastAcyclic(const CountJob& /*job*/) { return {.steps = 0}; }

// It tries every order of the hubs that the moves allow. Only a small graph can join many hubs each
// to each, and up to 8 their orders take under a millisecond.
Forecast ForecastCorridors(const CountJob& job) {
  if (job.graph.size() > kMostSubsetVertices) return {.steps = 0};
  const size_t hubs = CountHubs(job.graph, job.budget).value_or(0);
  return {hubs <= 8 ? 0 : std::tgamma(static_cast<double>(hubs) + 1)};
}

Forecast ForecastSubsets(const CountJob& job) {
  // Its first rows take some 50 microseconds to clear.
  return {2000 + std::ldexp(1.0 / 8, static_cast<int>(job.graph.size() - job.graph.goals.size()))};
}

Forecast ForecastMemo(const CountJob& job) {
  // So small a memo is filled sooner than a guess is made.
  if (job.graph.size() <= 14) return {.steps = 0};
  // Under a bound, paths share far fewer entries. A graph of a lucky shape takes under a million.
  return {GuessCount(job) * (job.graph.IsBounded() ? 1 : 0.5), 2e7};
}

Forecast ForecastWalk(const CountJob& job) {
  const bool joins = job.graph.IsBounded() && !job.by_length;
  return {UnlessHopeless(GuessCount(job) * (joins ? 0.1 : 2))};
}

}  // namespace decant
