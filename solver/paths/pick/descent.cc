#include "paths/pick/descent.h"

#include <optional>

#include "paths/list/walkers/pruned_walker.h"

namespace decant {
namespace {

// Walking past this many solutions takes about as long as dividing a small branch once.
constexpr uint64_t kSolutionsPerDivision = 8192;

// Takes the wanted ones among the solutions that a walk finds.
class RankedSink final : public PathSink {
 public:
  RankedSink(Ranks& ranks, const TakeBranch& take) : ranks_(ranks), take_(take) {}

  void Add(Path path, size_t /*unchanged*/) override {
    if (ranks_.WantsAny(one_)) take_(path, one_);
    ranks_.Pass(one_);
  }

 private:
  const BigCount one_ = 1;
  Ranks& ranks_;
  const TakeBranch& take_;
};

}  // namespace

bool IsWorthWalking(const BigCount& count, const BigCount& walk_cost, int32_t length) {
  return walk_cost <= count * (kSolutionsPerDivision + 8 * static_cast<uint64_t>(length));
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
    } else if (cost <= kSolutionsPerDivision && !counter.HasEveryCount()) {
      if (!walker) walker.emplace(graph, nullptr, budget);
      RankedSink sink(ranks, take);
      walker->Walk(path, {length, length}, sink);
    } else {
      const size_t begin = stack.back().end;
      branches.Truncate(begin);
      counter.Divide(path, length, branches);
      stack.push_back({begin, branches.size()});
    }
  }
}

}  // namespace decant
