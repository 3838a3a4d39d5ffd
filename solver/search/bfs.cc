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
  LayerSizes layers{1};
};

// `record(state, parent)` adds a state to `table` and says whether it was new.
template <class Key, class Table, class Record>
Sweep<Key> SweepLayers(const Space<Key>& space, Table& table, const Record& record,
                       const SolveJob& job) {
  Budget& budget = job.budget;
  StepLimit patience(job.patience);
  using End = typename Sweep<Key>::End;
  Sweep<Key> sweep;
  const auto finish = [&](End end, Key goal = 0) {
    sweep.end = end;
    sweep.goal = goal;
    return std::move(sweep);
  };
  MakeRoom(table, 1, budget);
  record(space.start(), space.start());
  if (space.IsGoal(space.start())) return finish(End::kGoal, space.start());

  const int64_t price = space.model().goal.template As<NoGoal>() ? 0 : LeastPrice(space.model());
  Meter meter(budget);
  Vector<Key> layer({space.start()}, &budget);
  Vector<Key> next_layer(&budget);
  std::vector<std::pair<Key, Key>> batch(kBatch + space.model().MostMovesFromAState());
  // A trace must show each successor stored before the next state is taken.
  const size_t batch_size = job.tracer == nullptr ? kBatch : 1;
  if (job.visit != nullptr) (*job.visit)(space.model().start, 0);
  for (int64_t depth = 0; depth < space.model().max_moves; ++depth) {
    budget.RaiseLowerBound((depth + 1) * price);
    for (size_t position = 0; position < layer.size();) {
      size_t filled = 0;
      for (; position < layer.size() && filled < batch_size; ++position, meter.Expanded()) {
        const Key parent = layer[position];
        if constexpr (requires { table.at(parent); }) {
          if (job.tracer != nullptr)
            Trace(*job.tracer, space, parent, table.at(parent), depth * price, 0,
                  layer.size() - position - 1 + next_layer.size());
        }
        space.ForEachMove(parent, [&](Key next, const Move&) {
          table.prefetch(next);
          batch[filled++] = {next, parent};
        });
      }
      meter.Generated(filled);
      patience.Spend(static_cast<double>(filled));
      MakeRoom(table, filled, budget);
      MakeRoom(next_layer, filled, budget);
      for (const auto& [next, parent] : std::span(batch).first(filled)) {
        if (!record(next, parent)) continue;
        if (space.IsGoal(next)) return finish(End::kGoal, next);
        next_layer.push_back(next);
      }
    }
    if (next_layer.empty()) return finish(End::kExhausted);
    AddLayer(sweep.layers, next_layer.size(), budget);
    for (size_t index = 0; job.visit != nullptr && index < next_layer.size(); ++index, meter.Tick())
      (*job.visit)(StateOf(space, next_layer[index]), depth + 1);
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
  return SweepLayers(space, seen, record, job).layers;
}

}  // namespace

Finding SolveByBfs(const SolveJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return FindPlan(space, job); });
}

LayerSizes ExploreByBfs(const SolveJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return CountLayers(space, job); });
}

}  // namespace decant
