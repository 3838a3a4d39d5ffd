// `bfs-paths`: a queue of partial paths, which gives the shortest first by nature. It holds every
// partial path of one length at once, so its memory grows with the number of solutions.
#include <algorithm>

#include "paths/list/listers.h"
#include "runtime/tables.h"

namespace decant {

void ListByQueueOfPaths(const ListJob& job) {
  const Graph& graph = job.graph;
  const Lengths wanted = job.lengths();
  Meter meter(job.budget);
  Encoder encoder(graph, job.output, job.budget);
  // Each path is stored as its size and then its vertices.
  Vector<Vertex> queue(&job.budget);
  Vector<Vertex> next_queue(&job.budget);
  const auto enqueue = [&](Path path, Path more) {
    MakeRoom(next_queue, path.size() + 2, job.budget);
    next_queue.push_back(static_cast<Vertex>(path.size() + more.size()));
    next_queue.insert(next_queue.end(), path.begin(), path.end());
    if (!more.empty()) next_queue.push_back(more[0]);
  };
  int32_t moves = kFar;
  for (size_t root = 0; root < job.roots.size(); ++root) {
    enqueue(job.roots[root], {});
    moves = std::min(moves, MovesOf(job.roots[root]));
  }
  for (; !next_queue.empty() && moves <= wanted.most; ++moves) {
    queue.swap(next_queue);
    next_queue.clear();
    for (size_t offset = 0; offset < queue.size(); offset += queue[offset] + 1) {
      const Path path = Path(queue).subspan(offset + 1, queue[offset]);
      meter.Tick(path.size());
      if (MovesOf(path) > moves) {
        enqueue(path, {});  // A long root keeps its place until the others are as long.
      } else if (graph.IsGoal(path.back())) {
        if (moves >= wanted.least) encoder.Add(path, 0);
      } else if (moves < wanted.most) {
        meter.Expanded();
        for (const Vertex& next : graph.successors[path.back()]) {
          meter.Generated();
          if (std::ranges::count(path, next) == 0) enqueue(path, {&next, 1});
        }
      }
    }
    encoder.Flush();
  }
}

}  // namespace decant
