// The reference search: breadth first, with packed states in Abseil's hash tables. Successors are
// prefetched a batch at a time, so that their cache misses overlap.
#include <algorithm>

#include "rules/traits.h"
#include "runtime/tables.h"
#include "search/searches.h"
#include "state/space.h"

namespace decant {
namespace {

constexpr size_t kBatch = 128;

// A type of this file's own. Otherwise the linker may take the table's code from a file that is
// hardly optimised, and exploring then takes half as long again.
template <class Key>
struct OwnHash : absl::Hash<Key> {};
template <class Key>
using SeenSet =
    absl::flat_hash_set<Key, OwnHash<Key>, std::equal_to<>, std::pmr::polymorphic_allocator<Key>>;

template <class Key>
struct Sweep {
  enum class End { kExhausted, kGoal, kBound };
  End end = End::kExhausted;
  Key goal = 0;
  Key farthest = 0;
  LayerSizes layers{1};
};

// Those who follow a sweep.
struct Watchers {
  Incumbent* incumbent = nullptr;
  Tracer* tracer = nullptr;
  const std::function<void(const State&, int64_t)>* visit = nullptr;
};

// `record(state, parent)` adds a state to `table` and says whether it was new.
template <class Key, class Table, class Record>
Sweep<Key> SweepLayers(const Space<Key>& space, Table& table, const Record& record,
                       const Watchers& watchers, Budget& budget) {
  const auto [incumbent, tracer, visit] = watchers;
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

  const int64_t price = LeastPrice(space.model());
  Meter meter(budget);
  Vector<Key> layer({space.start()}, &budget);
  Vector<Key> next_layer(&budget);
  std::vector<std::pair<Key, Key>> batch(kBatch + space.model().MostMovesFromAState());
  if (visit != nullptr) (*visit)(space.model().start, 0);
  for (int64_t depth = 0; depth < space.model().max_moves; ++depth) {
    if (incumbent != nullptr) incumbent->RaiseLowerBound((depth + 1) * price);
    for (size_t position = 0; position < layer.size();) {
      const size_t first = position;
      size_t filled = 0;
      // A trace shows one state's successors before the next state is taken.
      do {
        const Key parent = layer[position++];
        space.ForEachMove(parent, [&](Key next, const Move&) {
          table.prefetch(next);
          batch[filled++] = {next, parent};
        });
      } while (position < layer.size() && filled < kBatch && tracer == nullptr);
      budget.Spend(static_cast<double>(filled));
      MakeRoom(table, filled, budget);
      MakeRoom(next_layer, filled, budget);
      const size_t known = next_layer.size();
      const auto successors = std::span(batch).first(filled);
      const auto goal = std::ranges::find_if(successors, [&](const std::pair<Key, Key>& arc) {
        if (!record(arc.first, arc.second)) return false;
        next_layer.push_back(arc.first);
        return space.IsGoal(arc.first);
      });
      if constexpr (requires { table.at(layer[first]); }) {
        if (tracer != nullptr) {
          tracer->BeginExpansion(layer[first], table.at(layer[first]), depth * price, 0);
          for (const Key key : std::span(next_layer).subspan(known)) tracer->Add(key);
          tracer->EndExpansion();
        }
      }
      if (goal != successors.end()) {
        // Only the states up to the goal's parent count, whatever else the batch held.
        while (layer[position - 1] != goal->second) --position;
        while (batch[filled - 1].second != goal->second) --filled;
      }
      meter.Generated(filled);
      meter.Expanded(position - first);
      if (goal != successors.end()) return finish(End::kGoal, goal->first);
    }
    if (next_layer.empty()) return finish(End::kExhausted);
    AddLayer(sweep.layers, next_layer.size(), budget);
    for (size_t index = 0; visit != nullptr && index < next_layer.size(); ++index, meter.Tick())
      (*visit)(space.StateOf(next_layer[index]), depth + 1);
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
  const Sweep<Key> sweep =
      SweepLayers(space, parents, record, {&job.incumbent, job.tracer}, budget);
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
LayerSizes CountLayers(const Space<Key>& space, const ExploreJob& job) {
  SeenSet<Key> seen(&job.budget);
  const auto record = [&](Key state, Key /*parent*/) { return seen.insert(state).second; };
  Sweep<Key> sweep = SweepLayers(space, seen, record, {.visit = job.visit}, job.budget);
  if (job.farthest != nullptr) *job.farthest = space.StateOf(sweep.farthest);
  return std::move(sweep.layers);
}

}  // namespace

Finding SolveByBfs(const SolveJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return FindPlan(space, job); });
}

LayerSizes ExploreByBfs(const ExploreJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return CountLayers(space, job); });
}

Graph BuildWholeGraph(const GraphJob& job) {
  return WithSpace(job.model(), [&](const auto& space) {
    return BuildGraph(space, job.puzzle, job.optimal ? Traversal::kShortestOnly : job.traversal, {},
                      job.budget);
  });
}

}  // namespace decant
