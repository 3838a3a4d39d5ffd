// `bfs`: walks the predecessor graph back from the goals, until it meets the end of a prefix.
//
// That finds solutions ordered by their last move, so to give them in move order it sorts a window
// of them at a time. Where one length has too many for a window, it takes each first move in turn,
// and fixes further moves until the solutions that begin with them fit.
#include <algorithm>
#include <vector>

#include "paths/list/order/window.h"

namespace decant {
namespace {

class BackwardWalk {
 public:
  explicit BackwardWalk(const ListJob& job)
      : job_(job),
        graph_(job.graph),
        meter_(job.budget),
        encoder_(job.graph, job.output, job.budget),
        in_use_(graph_.size(), 0, &job.budget),
        tail_(&job.budget),
        solution_(&job.budget) {}

  void ListInAnyOrder() {
    WalkEach(job_.roots, job_.lengths(), encoder_);
    encoder_.Flush();
  }

  void ListShortestFirst() {
    int32_t width = 1;
    const Lengths wanted = job_.lengths();
    for (int32_t least = wanted.least; least <= wanted.most;) {
      Window window({least, least + std::min(width - 1, wanted.most - least)}, job_.budget);
      WalkEach(job_.roots, window.lengths(), window);
      if (window.Overflowed()) {
        ListByFixingFirstMoves(least++);
        width = 1;
        continue;
      }
      Emit(window);
      width = 2 * std::min(window.lengths().most - least + 1, kFar / 2);
      least = window.lengths().most + 1;
    }
  }

 private:
  struct Frame {
    Vertex vertex;
    uint32_t tried;
  };

  void ListByFixingFirstMoves(int32_t length) {
    std::vector<std::vector<Vertex>> waiting;
    for (size_t root = job_.roots.size(); root-- > 0;) {
      waiting.emplace_back(job_.roots[root].begin(), job_.roots[root].end());
    }
    while (!waiting.empty()) {
      const std::vector<Vertex> prefix = std::move(waiting.back());
      waiting.pop_back();
      Window window({length, length}, job_.budget);
      Walk(prefix, window.lengths(), window);
      if (!window.Overflowed()) {
        Emit(window);
        continue;
      }
      const Path successors = graph_.successors[prefix.back()];
      for (size_t index = successors.size(); index-- > 0;) {
        if (std::ranges::count(prefix, successors[index]) > 0) continue;
        waiting.emplace_back(prefix).push_back(successors[index]);
      }
    }
  }

  void Emit(Window& window) {
    const auto precedes = [&](Path a, Path b) {
      if (a.size() != b.size()) return a.size() < b.size();
      const auto [in_a, in_b] = std::ranges::mismatch(a, b);
      if (in_a == a.end()) return false;
      const Path successors = graph_.successors[*(in_a - 1)];
      return std::ranges::find(successors, *in_a) < std::ranges::find(successors, *in_b);
    };
    Vector<Window::Solution> solutions(&job_.budget);
    window.Gather(window.lengths().most, solutions);
    std::ranges::sort(solutions, precedes, &Window::Solution::path);
    for (const Window::Solution& solution : solutions) encoder_.Add(solution.path, 0);
    encoder_.Flush();
  }

  void WalkEach(const Prefixes& prefixes, const Lengths& lengths, PathSink& sink) {
    for (size_t index = 0; index < prefixes.size(); ++index) Walk(prefixes[index], lengths, sink);
  }

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) {
    if (graph_.IsGoal(prefix.back())) {
      if (lengths.Has(MovesOf(prefix))) sink.Add(prefix, 0);
      return;
    }
    for (const Vertex vertex : prefix) in_use_[vertex] = 1;
    for (const Vertex goal : graph_.goals) WalkFrom(goal, prefix, lengths, sink);
    for (const Vertex vertex : prefix) in_use_[vertex] = 0;
  }

  void WalkFrom(Vertex goal, Path prefix, const Lengths& lengths, PathSink& sink) {
    tail_.push_back({goal, 0});
    while (!tail_.empty()) {
      Frame& top = tail_.back();
      const Path predecessors = graph_.predecessors[top.vertex];
      const auto tail_moves = static_cast<int32_t>(tail_.size());
      const int32_t length = MovesOf(prefix) + tail_moves;
      if (top.tried == predecessors.size() || length > lengths.most) {
        in_use_[top.vertex] = 0;
        tail_.pop_back();
        continue;
      }
      if (top.tried == 0) meter_.Expanded();
      const Vertex before = predecessors[top.tried++];
      meter_.Generated();
      if (before == prefix.back() && length >= lengths.least) {
        solution_.assign(prefix.begin(), prefix.end());
        for (auto frame = tail_.rbegin(); frame != tail_.rend(); ++frame)
          solution_.push_back(frame->vertex);
        sink.Add(solution_, 0);
      } else if (in_use_[before] == 0 && graph_.from_start[before] + tail_moves <= lengths.most) {
        in_use_[before] = 1;
        tail_.push_back({before, 0});
      }
    }
  }

  const ListJob& job_;
  const Graph& graph_;
  Meter meter_;
  Encoder encoder_;
  Vector<uint8_t> in_use_;
  Vector<Frame> tail_;
  Vector<Vertex> solution_;
};

}  // namespace

void ListByWalkingBack(const ListJob& job) {
  BackwardWalk walk(job);
  job.order == Order::kAny ? walk.ListInAnyOrder() : walk.ListShortestFirst();
}

}  // namespace decant
