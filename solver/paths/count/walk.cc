// `walk`: visits every solution. It takes any graph, in memory that does not grow.
#include <vector>

#include "paths/count/strategies.h"
#include "paths/list/walkers/pruned_walker.h"
#include "runtime/workers.h"

namespace decant {
namespace {

constexpr size_t kTasksPerThread = 64;

class LengthCounter final : public PathSink {
 public:
  void Add(Path path, size_t /*unchanged*/) override {
    if (by_size.size() <= path.size()) by_size.resize(path.size() + 1);
    ++by_size[path.size()];
  }

  std::vector<uint64_t> by_size;
};

}  // namespace

Counts CountByWalking(const CountJob& job) {
  const Graph& graph = job.graph;
  Counts counts(job.budget);
  if (!job.by_length) {
    ListResult unused;
    Output output({}, /*one_by_one=*/false, std::nullopt, unused);
    (graph.IsBounded() ? CountByJoin
                       : ListByPrunedWalk)({graph, job.roots, Order::kAny, output, job.budget});
    counts.total = output.tally().count;
    return counts;
  }
  const int threads = job.budget.threads();
  const Prefixes tasks =
      job.roots.Split(graph, graph.max_moves, kTasksPerThread * threads, job.budget);
  std::vector<LengthCounter> counters(threads);
  std::vector<std::optional<PrunedWalker>> walkers(threads);
  RunTasks(job.budget, tasks.AllEndAtGoals(graph) ? 1 : threads, tasks.size(),
           [&](int worker, size_t task) {
             if (graph.IsGoal(tasks[task].back())) return counters[worker].Add(tasks[task], 0);
             if (!walkers[worker]) walkers[worker].emplace(graph, job.budget);
             walkers[worker]->Walk(tasks[task], {0, graph.max_moves}, counters[worker]);
           });
  for (const LengthCounter& counter : counters) {
    for (size_t size = 1; size < counter.by_size.size(); ++size)
      counts.by_length.Add(size - 1, counter.by_size[size]);
  }
  return Counts(std::move(counts.by_length));
}

}  // namespace decant
