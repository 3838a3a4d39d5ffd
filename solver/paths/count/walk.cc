// `walk`: visits every solution. It takes any graph, in memory that does not grow.
#include <memory>
#include <optional>
#include <vector>

#include "paths/count/counters.h"
#include "paths/list/walkers/pruned_walker.h"
#include "runtime/workers.h"

namespace decant {

Counts CountByWalking(const CountJob& job) {
  const Graph& graph = job.graph;
  // Without a bound on moves, few paths get long enough to reach the tails.
  std::optional<Tails> tails;
  if (graph.IsBounded()) tails.emplace(graph, Tails::kMost, nullptr, job.budget);
  const int threads = AffordableWorkers(job.budget, kWalkerBytesPerVertex * graph.size());
  const Prefixes tasks = job.roots.Split(
      graph, graph.max_moves, threads == 1 ? 0 : kPrefixesPerThread * threads, job.budget);

  const size_t lengths = job.by_length ? graph.max_moves + 1 : 1;
  // The padding keeps two threads from writing to one cache line.
  const size_t stride = lengths + 8;
  Vector<uint64_t> found(stride * threads, &job.budget);
  std::vector<std::unique_ptr<PrunedWalker>> walkers(threads);
  const auto count = [&](int worker, size_t task) {
    const std::span<uint64_t> by_length = std::span(found).subspan(stride * worker, lengths);
    const Path prefix = tasks[task];
    if (graph.IsGoal(prefix.back())) {
      ++by_length[job.by_length ? MovesOf(prefix) : 0];
      return;
    }
    auto& walker = walkers[worker];
    if (!walker)
      walker = std::make_unique<PrunedWalker>(graph, tails ? &*tails : nullptr, job.budget);
    walker->Count(prefix, {0, graph.max_moves}, by_length);
  };
  RunTasks(job.budget, tasks.AllEndAtGoals(graph) ? 1 : threads, tasks.size(), count);

  Counts counts(job.budget);
  for (size_t index = 0; index < found.size(); ++index) {
    counts.total += Limb{found[index]};
    if (job.by_length) counts.by_length.Add(index % stride, found[index]);
  }
  return counts;
}

}  // namespace decant
