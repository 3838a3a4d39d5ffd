#include "paths/pick/sample.h"

#include <algorithm>
#include <vector>

#include "paths/pick/descent.h"
#include "runtime/workers.h"

namespace decant {
namespace {

// Every part repeats the largest counts. With few solutions to find those are most of the work, and
// one part does better, since it runs each count on all the threads.
constexpr size_t kFewestSolutionsInAPart = 32;

// Within one length, the parts are in the list's order.
void MergeByLength(const std::vector<Prefixes>& parts, const std::function<void(Path)>& take,
                   Budget& budget) {
  std::vector<size_t> taken(parts.size());
  const auto next_size = [&](size_t part) {
    return taken[part] < parts[part].size() ? parts[part][taken[part]].size() : SIZE_MAX;
  };
  for (Meter meter(budget);; meter.Tick(parts.size())) {
    size_t first = 0;
    for (size_t part = 1; part < parts.size(); ++part) {
      if (next_size(part) < next_size(first)) first = part;
    }
    if (next_size(first) == SIZE_MAX) return;
    take(parts[first][taken[first]++]);
  }
}

}  // namespace

void FindSample(const Graph& graph, const BranchCounter& counter, const CountTable& counts,
                const Ranks& ranks, const std::function<void(Path)>& take, Budget& budget) {
  // The count of a branch needs no more memory than the whole count did.
  const auto parts = static_cast<int>(std::clamp<size_t>(
      ranks.size() / kFewestSolutionsInAPart, 1, AffordableWorkers(budget, budget.peak_bytes())));
  std::vector<Prefixes> found;
  found.reserve(parts);
  for (int part = 0; part < parts; ++part) found.emplace_back(budget);
  RunOnShares(budget, parts, [&](int part, Budget& share) {
    BranchCounter own_counter(counter, share);
    Ranks own_ranks = ranks.Part(counts, part, parts, share);
    const auto keep = [&](Path solution, const BigCount&) { found[part].Add(solution); };
    ForEachWantedLength(counts, 0, own_ranks, share,
                        [&](int32_t length, const BigCount& count, const BigCount& cost) {
                          Descend(graph, own_counter, length, count, cost, own_ranks, keep, share);
                        });
  });
  MergeByLength(found, take, budget);
}

}  // namespace decant
