// `bfs-paths`: a queue of partial paths, which gives the shortest first by nature. It holds every
// partial path of one length at once, so its memory grows with the number of solutions.
#include <algorithm>
#include <cassert>

#include "base/failure.h"
#include "paths/list/strategies.h"
#include "runtime/tables.h"

namespace decant {

void ListByQueueOfPaths(const ListJob& job) {
  assert(job.roots.IsWhole());
  const Graph& graph = job.graph;
  Meter meter(job.budget);
  Encoder encoder(graph, job.output, job.budget);
  // The paths of one length, side by side.
  Vector<Vertex> queue({kStart}, &job.budget);
  Vector<Vertex> longer(&job.budget);
  for (size_t size = 1; !queue.empty(); ++size) {
    for (size_t offset = 0; offset < queue.size(); offset += size, meter.Tick(size)) {
      const Path path = Path(queue).subspan(offset, size);
      if (graph.IsGoal(path.back())) {
        if (MovesOf(path) >= job.fewest_moves) encoder.Add(path, 0);
      } else if (MovesOf(path) < graph.max_moves) {
        meter.Expanded();
        for (const Vertex next : graph.successors[path.back()]) {
          meter.Generated();
          if (std::ranges::count(path, next) > 0) continue;
          MakeRoom(longer, size + 1, job.budget);
          longer.insert(longer.end(), path.begin(), path.end());
          longer.push_back(next);
        }
      }
    }
    encoder.Flush();
    queue.swap(longer);
    longer.clear();
  }
}

}  // namespace decant
