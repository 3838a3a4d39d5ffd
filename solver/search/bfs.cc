// The reference search: breadth first, with packed states in Abseil's hash tables. Successors are
// prefetched a batch at a time, so that their cache misses overlap.
#include <algorithm>

#include "rules/traits.h"
#include "runtime/tables.h"
#include "search/strategies.h"
#include "state/space.h"

namespace decant {
namespace {

constexpr size_t kBatch = 128;

template <class Key>
struct Sweep {
  enum class End { kExhausted, kGoal, kBound };
  End end = End::kExhausted;
  Key goal = 0;
  Key farthest = 0;
  LayerSizes layers{1};
};

// `record(state, parent)` adds a state to `table` and says whether it was new.
template <class Key, class Table, class Record>
Sweep<Key> SweepLayers(const Space<Key>& space, Table& table, const Record& record,
                       const SolveJob& job) {
  Budget& budget = job.budget;
  using End = typename Sweep<Key>::End;
  Sweep<Key> sweep;
  const auto finish = [&](End end, Key goal = 0) {
    sweep.end = end;
    sweep.goal = goal;
    return std::move(sweep);
  };
  sweep.farthest = space.start();
  MakeRoom(table, 1, budget);
  record(space.start(), space.start());
  if (space.IsGoal(space.start())) return finish(End::kGoal, space.start());

  const int64_t price = space.model().goal.template As<NoGoal>() ? 0 : LeastPrice(space.model());
  Meter meter(budget);
  Vector<Key> layer({space.start()}, &budget);
  Vector<Key> next_layer(&budget);
  std::vector<Key> batch(kBatch + space.model().MostMovesFromAState());
  std::array<size_t, kBatch> ends{};  // Where each state's successors end in the batch.
  Tracer* const tracer = job.tracer;
  if (job.visit != nullptr) (*job.visit)(space.model().start, 0);
  for (int64_t depth = 0; depth < space.model().max_moves; ++depth) {
    budget.RaiseLowerBound((depth + 1) * price);
    for (size_t position = 0; position < layer.size();) {
      size_t filled = 0;
      size_t taken = 0;
      for (; position + taken < layer.size() && filled < kBatch && taken < kBatch; ++taken) {
        space.ForEachMove(layer[position + taken], [&](Key next, const Move&) {
          table.prefetch(next);
          batch[filled++] = next;
        });
        ends[taken] = filled;
      }
      job.steps.Spend(static_cast<double>(filled));
      MakeRoom(table, filled, budget);
      MakeRoom(next_layer, filled, budget);
      // States are counted here, so that the counters do not depend on the size of a batch.
      for (size_t at = 0; const size_t end : std::span(ends).first(taken)) {
        const Key parent = layer[position++];
        if constexpr (requires { table.at(parent); }) {
          if (tracer != nullptr) tracer->BeginExpansion(parent, table.at(parent), depth * price, 0);
        }
        meter.Expanded();
        meter.Generated(end - at);
        bool has_goal = false;
        for (; at < end && !has_goal; ++at) {
          if (!record(batch[at], parent)) continue;
          if (tracer != nullptr) tracer->Add(batch[at]);
          has_goal = space.IsGoal(batch[at]);
          next_layer.push_back(batch[at]);
        }
        if (tracer != nullptr) tracer->EndExpansion();
        if (has_goal) return finish(End::kGoal, next_layer.back());
      }
    }
    if (next_layer.empty()) return finish(End::kExhausted);
    AddLayer(sweep.layers, next_layer.size(), budget);
    for (size_t index = 0; job.visit != nullptr && index < next_layer.size(); ++index, meter.Tick())
      (*job.visit)(space.StateOf(next_layer[index]), depth + 1);
    sweep.farthest = next_layer[0];
    layer.swap(next_layer);
    next_layer.clear();
  }
  return finish(End::kBound);
}

template <class Key>
Finding FindPlan(const Space<Key>& space, const SolveJob& job) {
  Budget& budget = job.budget;
  using End = typename Sweep<Key>::End;
  HashMap<Key, Key> parents(&budget);
  const auto record = [&](Key state, Key parent) {
    return parents.try_emplace(state, parent).second;
  };
  const Sweep<Key> sweep = SweepLayers(space, parents, record, job);
  if (sweep.end != End::kGoal) return Finding::None(parents.size(), sweep.end == End::kBound);
  Vector<Key> keys({sweep.goal}, &budget);
  Meter meter(budget);
  for (const Key start = space.start(); keys.back() != start; meter.Tick()) {
    keys.push_back(parents.at(keys.back()));
  }
  std::ranges::reverse(keys);
  return Finding::Plan(space.MovesAlong(keys, budget), /*optimal=*/true);
}

template <class Key>
LayerSizes CountLayers(const Space<Key>& space, const SolveJob& job) {
  HashSet<Key> seen(&job.budget);
  const auto record = [&](Key state, Key /*parent*/) { return seen.insert(state).second; };
  Sweep<Key> sweep = SweepLayers(space, seen, record, job);
  if (job.farthest != nullptr) *job.farthest = space.StateOf(sweep.farthest);
  return std::move(sweep.layers);
}

}  // namespace

Finding SolveByBfs(const SolveJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return FindPlan(space, job); });
}

LayerSizes ExploreByBfs(const SolveJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return CountLayers(space, job); });
}

}  // namespace decant
