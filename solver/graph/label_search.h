// Dijkstra's algorithm and A* as one engine, by cost and then by moves.
//
// A label is one way to reach a state. Without a bound on moves a state keeps only its best label.
// With one, a dearer label may be the only one short enough, so it keeps every label that no other
// beats on both counts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>

#include "graph/arcs.h"
#include "runtime/tables.h"
#include "state/heuristic.h"
#include "state/space.h"

namespace decant {

template <class Key>
class LabelSearch {
 public:
  static constexpr uint32_t kNoLabel = kNoArc;

  struct Label {
    Key key = 0;
    Effort effort;
    uint32_t parent = kNoLabel;
    uint32_t sibling = kNoLabel;  // The previous label of the same state.
    bool beaten = false;
  };

  LabelSearch(const Space<Key>& space, bool use_heuristic, Budget& budget)
      : space_(space),
        model_(space.model()),
        use_heuristic_(use_heuristic),
        budget_(budget),
        meter_(budget),
        labels_(&budget),
        latest_(&budget),
        queue_(&budget) {
    Offer(space.start(), {}, kNoLabel);
  }

  // The next goal label whose effort is at most `most`. They come in order of effort.
  std::optional<uint32_t> NextGoal(Effort most = kEndless) {
    while (!queue_.empty() && queue_.front().estimate <= most) {
      std::ranges::pop_heap(queue_, std::greater());
      const uint32_t index = queue_.back().label;
      queue_.pop_back();
      meter_.Tick();
      const Label label = labels_[index];
      if (label.beaten) continue;
      if (space_.IsGoal(label.key)) return index;
      meter_.Expanded();
      space_.ForEachMove(label.key, [&](Key next, const Move& move) {
        meter_.Generated();
        Offer(next, After(label, move), index);
      });
    }
    return std::nullopt;
  }

  Effort After(const Label& label, const Move& move) const {
    return label.effort + model_.pricing.EffortOf(move);
  }

  uint32_t Find(Key key, Effort effort) const {
    const auto entry = latest_.find(key);
    uint32_t index = entry == latest_.end() ? kNoLabel : entry->second;
    while (index != kNoLabel && labels_[index].effort != effort) index = labels_[index].sibling;
    return index;
  }

  const Vector<Label>& labels() const { return labels_; }
  uint64_t states() const { return latest_.size(); }
  bool cut_by_bound() const { return cut_by_bound_; }

 private:
  struct Waiting {
    Effort estimate;
    uint32_t label = kNoLabel;

    // Among equals the newest goes first: it tends to be nearest the goal.
    friend bool operator>(const Waiting& a, const Waiting& b) {
      return std::tie(a.estimate, b.label) > std::tie(b.estimate, a.label);
    }
  };

  bool Covers(Effort one, Effort other) const {
    if (model_.max_moves == kUnbounded) return one <= other;
    return one.cost <= other.cost && one.moves <= other.moves;
  }

  void Offer(Key key, Effort effort, uint32_t parent) {
    MakeRoom(latest_, 1, budget_);
    uint32_t& latest = latest_.try_emplace(key, kNoLabel).first->second;
    for (uint32_t other = latest; other != kNoLabel; other = labels_[other].sibling) {
      if (Covers(labels_[other].effort, effort)) return;
      labels_[other].beaten |= Covers(effort, labels_[other].effort);
    }
    const Effort estimate =
        use_heuristic_ ? effort + LeastEffortToGoal(model_, space_.Unpack(key)) : effort;
    if (estimate.moves > model_.max_moves) {
      cut_by_bound_ = true;
      return;
    }
    CheckNumbering(labels_.size(), 0);
    MakeRoom(labels_, 1, budget_);
    MakeRoom(queue_, 1, budget_);
    labels_.push_back({key, effort, parent, latest, false});
    latest = static_cast<uint32_t>(labels_.size() - 1);
    queue_.push_back({estimate, latest});
    std::ranges::push_heap(queue_, std::greater());
  }

  const Space<Key>& space_;
  const Model& model_;
  const bool use_heuristic_;
  Budget& budget_;
  Meter meter_;
  Vector<Label> labels_;
  HashMap<Key, uint32_t> latest_;
  Vector<Waiting> queue_;
  bool cut_by_bound_ = false;
};

}  // namespace decant
