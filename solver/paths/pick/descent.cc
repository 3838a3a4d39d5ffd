#include "paths/pick/descent.h"

#include <optional>
#include <utility>

#include "paths/count/counters.h"
#include "paths/list/walkers/pruned_walker.h"

namespace decant {
namespace {

// Takes the wanted ones among the `count` solutions of one length that a walk will find.
class RankedSink final : public PathSink {
 public:
  RankedSink(int32_t length, BigCount count, Ranks& ranks, const TakeBranch& take)
      : lengths_{length, length}, left_(std::move(count)), ranks_(ranks), take_(take) {}

  const Lengths& lengths() const { return lengths_; }

  void Add(Path path, size_t /*unchanged*/) override {
    if (gap_-- > 0) return;
    take_(path, 1);
    const BigCount passed = ranks_.Gap() + 1;
    ranks_.Pass(passed);
    left_ -= passed;
    gap_ = ranks_.Gap().get_ui();
    if (ranks_.WantsAny(left_)) return;
    ranks_.Pass(left_);
    lengths_.most = -1;  // This ends the walk.
  }

 private:
  Lengths lengths_;
  BigCount left_;
  Ranks& ranks_;
  const TakeBranch& take_;
  // A walk is short, so this fits a word, which is far quicker to count down.
  uint64_t gap_ = ranks_.Gap().get_ui();
};

}  // namespace

// The work of a walk for each solution that it meets grows with the length, since solutions may
// share few of their moves. A division has a large fixed cost, and one that grows with the graph.
bool IsWorthWalking(const BigCount& count, const BigCount& walk_cost, int32_t length) {
  const auto moves = static_cast<Limb>(length);
  return walk_cost * (moves + 32) <= count * ((Limb{1} << 22) + 64 * moves);
}

void Descend(const Graph& graph, BranchCounter& counter, int32_t length, const BigCount& count,
             const BigCount& walk_cost, Ranks& ranks, const TakeBranch& take, Budget& budget) {
  // A stack of divisions, each a range of `branches`.
  struct Division {
    size_t next;
    size_t end;
  };
  Branches branches(budget);
  branches.Add({0, kStart}, count, walk_cost);
  Vector<Division> stack({Division{0, 1}}, &budget);
  Vector<Vertex> path(&budget);
  std::optional<PrunedWalker> walker;
  // The parts of so small a graph are counted far sooner than most.
  const int walk_penalty = graph.size() <= kMostSubsetVertices ? 8 : 1;
  for (Meter meter(budget); !stack.empty() && !ranks.IsDone(); meter.Tick(8)) {
    if (stack.back().next == stack.back().end) {
      stack.pop_back();
      continue;
    }
    const size_t index = stack.back().next++;
    path.resize(branches.EndOf(index).moves);
    path.push_back(branches.EndOf(index).vertex);
    const BigCount solutions = branches.Count(index);
    if (!ranks.WantsAny(solutions)) {
      ranks.Pass(solutions);
      continue;
    }
    const BigCount cost = branches.WalkCost(index);
    if (graph.IsGoal(path.back()) ||
        (ranks.WantsAllTheRest() && IsWorthWalking(solutions, cost, length))) {
      take(path, solutions);
      ranks.Pass(solutions);
    } else if (!counter.HasEveryCount() && IsWorthWalking(1, cost * walk_penalty, length)) {
      if (!walker) walker.emplace(graph, nullptr, budget);
      RankedSink sink(length, solutions, ranks, take);
      walker->Walk(path, sink.lengths(), sink);
    } else {
      const size_t begin = stack.back().end;
      branches.Truncate(begin);
      // Finding the last wanted rank takes time, which would save none where counts are looked up.
      const BigCount end = counter.HasEveryCount() ? solutions : ranks.SpanWithin(solutions);
      counter.Divide(path, length, branches, {solutions, cost, ranks.Gap(), end});
      stack.push_back({begin, branches.size()});
    }
  }
}

}  // namespace decant
