// `dfs` and `iddfs`: plain forward backtracking, with no pruning but the bound on moves.
#include <algorithm>

#include "paths/list/order/driver.h"

namespace decant {
namespace {

class Backtracker final : public Walker {
 public:
  Backtracker(const Graph& graph, Budget& budget)
      : graph_(graph),
        meter_(budget),
        on_path_(graph.size(), 0, &budget),
        path_(&budget),
        tried_(&budget) {}

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) override {
    for (const Vertex vertex : prefix) Push(vertex);
    size_t unchanged = 0;
    while (path_.size() >= prefix.size()) {
      const Path successors = graph_.successors[path_.back()];
      if (tried_.back() == successors.size() || MovesOf(path_) >= lengths.most) {
        Pop();
        unchanged = std::min(unchanged, path_.size());
        continue;
      }
      if (tried_.back() == 0) meter_.Expanded();
      const Vertex next = successors[tried_.back()++];
      meter_.Generated();
      if (on_path_[next] != 0) continue;
      Push(next);
      if (graph_.IsGoal(next) && MovesOf(path_) >= lengths.least) {
        sink.Add(path_, unchanged);
        unchanged = path_.size();
      }
    }
    while (!path_.empty()) Pop();
  }

 private:
  void Push(Vertex vertex) {
    on_path_[vertex] = 1;
    path_.push_back(vertex);
    tried_.push_back(0);
  }

  void Pop() {
    on_path_[path_.back()] = 0;
    path_.pop_back();
    tried_.pop_back();
  }

  const Graph& graph_;
  Meter meter_;
  Vector<uint8_t> on_path_;
  Vector<Vertex> path_;
  Vector<uint32_t> tried_;
};

void Backtrack(const ListJob& job, Driving driving) {
  Drive(job, driving, [&] { return std::make_unique<Backtracker>(job.graph, job.budget); });
}

}  // namespace

void ListByBacktracking(const ListJob& job) { Backtrack(job, Driving::kOneThread); }
void ListByDeepening(const ListJob& job) { Backtrack(job, Driving::kOneLengthAtATime); }

}  // namespace decant
