#include "graph/predecessor_graph.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "fmt/format.h"
#include "graph/arcs.h"
#include "runtime/tables.h"

namespace decant {
namespace {

template <class Key>
class PredecessorGraph {
 public:
  PredecessorGraph(const Space<Key>& space, StateFilter<Key> filter, Budget& budget)
      : space_(space),
        filter_(std::move(filter)),
        budget_(budget),
        meter_(budget),
        nodes_(&budget),
        keys_(&budget),
        lists_(budget) {
    MakeRoom(nodes_, 1, budget);
    Intern(space.start());
  }

  void BuildBreadthFirst(bool shortest_only) {
    Vertex layer_begin = 0;
    for (int64_t depth = 0; layer_begin < keys_.size(); ++depth) {
      if (shortest_only && !lists_.goals.empty()) break;
      if (depth == space_.model().max_moves) {
        cut_by_bound_ = true;
        break;
      }
      const auto layer_end = static_cast<Vertex>(keys_.size());
      for (Vertex vertex = layer_begin; vertex < layer_end; ++vertex) {
        Expand(vertex, shortest_only ? layer_end : 0, depth + 1);
      }
      layer_begin = layer_end;
    }
    Finish();
  }

  // Under a bound on moves, a state that is reached again by a shorter way is followed again, since
  // more of what lies beyond it is then in range.
  void BuildDepthFirst() {
    const int64_t bound = space_.model().max_moves;
    struct Visit {
      int32_t depth = kFar;
      uint32_t first_arc = kNoArc;
      uint32_t end_arc = kNoArc;
    };
    Vector<Visit> visits({Visit{.depth = 0}}, &budget_);
    Vector<std::pair<Vertex, int32_t>> stack({{kStart, 0}}, &budget_);
    while (!stack.empty()) {
      const auto [vertex, depth] = stack.back();
      stack.pop_back();
      meter_.Tick();
      if (depth > visits[vertex].depth) continue;
      if (depth == bound || (vertex != kStart && !MayFinish(keys_[vertex], depth))) {
        cut_by_bound_ = true;
        continue;
      }
      if (visits[vertex].first_arc == kNoArc) {
        visits[vertex].first_arc = static_cast<uint32_t>(lists_.arcs.size());
        // Its moves are recorded only once, so they must serve a visit at any depth.
        Expand(vertex, 0, 1);
        visits[vertex].end_arc = static_cast<uint32_t>(lists_.arcs.size());
        MakeRoom(visits, keys_.size() - visits.size(), budget_);
        visits.resize(keys_.size());
      }
      for (uint32_t arc = visits[vertex].end_arc; arc-- > visits[vertex].first_arc;) {
        const Vertex to = lists_.arcs[arc].to;
        if (visits[to].depth != kFar && (bound == kUnbounded || visits[to].depth <= depth + 1)) {
          continue;
        }
        visits[to].depth = depth + 1;
        stack.emplace_back(to, depth + 1);
      }
    }
    Finish();
  }

  const ArcLists& lists() const { return lists_; }

  Key KeyOf(Vertex vertex) const { return keys_[vertex]; }
  bool cut_by_bound() const { return cut_by_bound_; }

 private:
  struct Node {
    Vertex number;
    uint32_t last_incoming;
  };

  Node& Intern(Key key) {
    const auto number = static_cast<Vertex>(keys_.size());
    const auto [entry, is_new] = nodes_.try_emplace(key, Node{number, kNoArc});
    if (is_new) {
      keys_.push_back(key);
      if (space_.IsGoal(key)) lists_.goals.push_back(number);
    }
    return entry->second;
  }

  bool MayFinish(Key key, int64_t depth) const {
    return !filter_ || filter_(key, space_.model().max_moves - depth);
  }

  // Records the moves from `vertex` into states numbered `least_target` or higher.
  void Expand(Vertex vertex, Vertex least_target, int64_t next_depth) {
    if (space_.IsGoal(keys_[vertex])) return;
    next_.clear();
    space_.ForEachMove(keys_[vertex], [&](Key next, const Move&) {
      nodes_.prefetch(next);
      next_.push_back(next);
    });
    meter_.Expanded();
    meter_.Generated(next_.size());
    budget_.Spend(2 * static_cast<double>(next_.size()));
    CheckNumbering(keys_.size(), lists_.arcs.size());
    MakeRoom(nodes_, next_.size(), budget_);
    MakeRoom(keys_, next_.size(), budget_);
    MakeRoom(lists_.arcs, next_.size(), budget_);
    for (const Key next : next_) {
      if (filter_ && !nodes_.contains(next) && !MayFinish(next, next_depth)) {
        cut_by_bound_ = true;
        continue;
      }
      Node& node = Intern(next);
      if (node.number < least_target) continue;
      lists_.arcs.push_back({vertex, node.number, node.last_incoming});
      node.last_incoming = static_cast<uint32_t>(lists_.arcs.size() - 1);
    }
  }

  // Indexes the lists by number, after which the memory of the map and the filter can go to the
  // compact form.
  void Finish() {
    lists_.last_incoming.resize(keys_.size());
    for (const auto& [key, node] : nodes_) {
      lists_.last_incoming[node.number] = node.last_incoming;
      meter_.Tick();
    }
    nodes_.clear();
    nodes_.rehash(0);
    filter_ = nullptr;
  }

  const Space<Key>& space_;
  StateFilter<Key> filter_;
  Budget& budget_;
  Meter meter_;
  HashMap<Key, Node> nodes_;
  Vector<Key> keys_;
  ArcLists lists_;
  std::vector<Key> next_;
  bool cut_by_bound_ = false;
};

}  // namespace

template <class Key>
Graph BuildGraph(const Space<Key>& space, const Relabeling& puzzle, Traversal traversal,
                 StateFilter<Key> filter, Budget& budget) {
  PredecessorGraph<Key> search(space, std::move(filter), budget);
  if (traversal == Traversal::kDepthFirst) {
    search.BuildDepthFirst();
  } else {
    search.BuildBreadthFirst(traversal == Traversal::kShortestOnly);
  }
  const auto amounts_of = [&](Vertex vertex) {
    return puzzle.Restore(space.Unpack(search.KeyOf(vertex)));
  };
  Graph graph =
      Compact(puzzle.original_jugs, space.model().max_moves, search.lists(), amounts_of, budget);
  graph.cut_by_bound = search.cut_by_bound();
  if (traversal == Traversal::kShortestOnly) graph.BoundByItsShortestPath();
  return graph;
}

template Graph BuildGraph(const Space<uint64_t>&, const Relabeling&, Traversal,
                          StateFilter<uint64_t>, Budget&);
template Graph BuildGraph(const Space<absl::uint128>&, const Relabeling&, Traversal,
                          StateFilter<absl::uint128>, Budget&);

Vector<int32_t> DistancesByDepthFirst(const Model& model, State* farthest, Budget& budget) {
  return WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    PredecessorGraph<Key> graph(space, nullptr, budget);
    graph.BuildDepthFirst();
    Vector<int32_t> distances = DistancesFromStart(graph.lists(), budget);
    const auto last = static_cast<Vertex>(std::ranges::max_element(distances) - distances.begin());
    if (farthest != nullptr) *farthest = space.StateOf(graph.KeyOf(last));
    return distances;
  });
}

ExplicitGraph BuildExplicitGraph(const Model& model, size_t most_states, Budget& budget) {
  const Space<absl::uint128> space(model);
  // The filter is asked once about each new state.
  const auto count = [most_states, states = size_t{1}](absl::uint128, int64_t) mutable {
    if (++states <= most_states) return true;
    throw BadInput(fmt::format("the graph has more states than the limit of {}", most_states));
  };
  PredecessorGraph<absl::uint128> search(space, count, budget);
  search.BuildBreadthFirst(/*shortest_only=*/false);
  ExplicitGraph graph{model.start.size(), Vector<int64_t>(&budget),
                      DistancesFromStart(search.lists(), budget),
                      Vector<ExplicitGraph::Edge>(&budget)};
  Meter meter(budget);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick()) {
    const Levels held = space.Unpack(search.KeyOf(vertex));
    graph.amounts.insert(graph.amounts.end(), held.begin(), held.begin() + model.jugs());
  }
  for (const Arc& arc : search.lists().arcs) {
    const Move move = MoveBetween(graph.StateAt(arc.from), graph.StateAt(arc.to));
    graph.edges.push_back({arc.from, arc.to, model.pricing.EffortOf(move).cost});
    meter.Tick();
  }
  return graph;
}

}  // namespace decant
