// The predecessor graph: an absl::flat_hash_map from each packed state to the list of every move
// into it, not only those on shortest paths. Goal states are not expanded.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "graph/arcs.h"
#include "runtime/tables.h"
#include "state/space.h"

namespace decant {

template <class Key>
class PredecessorGraph {
 public:
  // False only for a state from which no goal is within this many moves.
  using Filter = std::function<bool(Key, int64_t)>;

  // With a filter, it leaves out states that are on no solution within the bound on moves.
  PredecessorGraph(const Space<Key>& space, Filter filter, Budget& budget)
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

  // With `shortest_only`, keeps just the moves from each layer to the next, up to the first goal.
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

  // Indexes the lists by number, after which the map's memory can go to the compact form.
  void Finish() {
    lists_.last_incoming.resize(keys_.size());
    for (const auto& [key, node] : nodes_) {
      lists_.last_incoming[node.number] = node.last_incoming;
      meter_.Tick();
    }
    nodes_.clear();
    nodes_.rehash(0);
  }

  const Space<Key>& space_;
  const Filter filter_;
  Budget& budget_;
  Meter meter_;
  HashMap<Key, Node> nodes_;
  Vector<Key> keys_;
  ArcLists lists_;
  std::vector<Key> next_;
  bool cut_by_bound_ = false;
};

}  // namespace decant
