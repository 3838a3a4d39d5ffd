#include "search/best_first/label_search.h"

#include <algorithm>
#include <span>
#include <utility>

#include "state/goal_states.h"

namespace decant {
namespace {

// Measured: a label costs two cache misses, and from both ends also two bounds over all the jugs.
double StepsPerLabel(const Model& model, Ends ends) {
  return ends == Ends::kBoth ? 3 + model.jugs() / 2.0 : 3;
}

}  // namespace

template <class Key>
LabelSearch<Key>::LabelSearch(const Expander<Key>& expander, Ends ends, const Guide* guide,
                              Incumbent& incumbent, Budget& budget)
    : expander_(expander),
      space_(expander.space()),
      model_(space_.model()),
      ends_(ends),
      guide_(guide),
      largest_jug_(std::ranges::max(model_.capacities)),
      incumbent_(incumbent),
      budget_(budget),
      meter_(budget),
      forward_(model_, Direction::kForward, budget),
      backward_(model_, Direction::kBackward, budget) {
  // A sorted state may be far from the goal as stated, and yet next to it in another order.
  if (!expander.symmetry().KeepsTheGoal()) forward_.receivers.DropTarget();
}

template <class Key>
void LabelSearch<Key>::Search(bool finds_ties) {
  const auto seed = [&](Side& side, Key key) {
    Offer(side, {expander_.symmetry().Sorted(key), 0, 0, 0, kNoLabel});
  };
  if (ends_ == Ends::kBoth) {
    budget_.Spend(StepsPerLabel(model_, ends_) * CountGoalCandidates(model_));
    ForEachGoalState(model_, budget_,
                     [&](const State& goal) { seed(backward_, space_.Pack(goal)); });
    if (space_.IsGoal(space_.start())) seed(backward_, space_.start());
  }
  seed(forward_, space_.start());
  // The start may be off the faces, where no backward move lands, so it always goes first.
  if (forward_.queue.Least() != kEndless) ExpandSome(forward_, /*only_on_best_plans=*/false);
  while (true) {
    const Effort ahead = forward_.queue.Least();
    const Effort behind = ends_ == Ends::kBoth ? backward_.queue.Least() : Effort();
    if (ahead == kEndless || behind == kEndless) break;
    // Priorities may be several times a cost, which is more than a sum of efforts may be.
    const Effort unseen{ahead.cost + behind.cost, ahead.moves + behind.moves};
    if (HasBestPlan(unseen, finds_ties)) break;
    incumbent_.RaiseLowerBound(ends_ == Ends::kBoth ? unseen.cost / 2 : weight_.Undo(unseen.cost));
    ExpandSome(ends_ == Ends::kOne || forward_.work <= std::max(backward_.work, backward_turn_)
                   ? forward_
                   : backward_,
               /*only_on_best_plans=*/false);
  }
  if (best_ != kEndless) incumbent_.RaiseLowerBound(weight_.Undo(best_.cost));
}

template <class Key>
bool LabelSearch<Key>::HasBestPlan(Effort least_priority, bool finds_ties) const {
  if (best_ == kEndless) return false;
  return weight_.IsAny() ||
         (finds_ties ? least_priority > best_priority_ : least_priority >= best_priority_);
}

// Labels of equal priority cannot improve one another, so several can share a batch. A* takes one
// at a time, since it may be on its way straight to the goal.
template <class Key>
void LabelSearch<Key>::ExpandSome(Side& side, bool only_on_best_plans) {
  constexpr size_t kAhead = 6;
  const size_t most = ends_ == Ends::kBoth ? kBatch : 1;
  for (size_t taken = 0; taken < most && side.queue.Upcoming(0) != nullptr;
       ++taken, meter_.Tick()) {
    if (const uint32_t* later = side.queue.Upcoming(kAhead))
      __builtin_prefetch(&side.labels[*later]);
    if (const uint32_t* soon = side.queue.Upcoming(kAhead / 2);
        soon != nullptr && side.labels[*soon].parent != kNoLabel)
      __builtin_prefetch(&side.labels[side.labels[*soon].parent]);
    if (&side == &backward_ && !IsBackwardsTurn()) break;
    const uint32_t index = side.queue.Pop();
    Label<Key>& label = side.labels[index];
    if (label.is_closed != 0 || (only_on_best_plans && !IsOnABestPlan(label))) continue;
    label.is_closed = 1;
    if (&side == &backward_ || !space_.IsGoal(label.key)) {
      Expand(side, index);
    } else if (tracer_ != nullptr) {
      tracer_->Drop(label.key);
    }
  }
  Flush(side);
}

// Large jugs can give one state millions of predecessors. It waits until the forward side has done
// as much.
template <class Key>
bool LabelSearch<Key>::IsBackwardsTurn() {
  constexpr int64_t kFewPredecessors = 4096;
  if (largest_jug_ <= kFewPredecessors) return true;
  const Label<Key>& next = backward_.labels[*backward_.queue.Upcoming(0)];
  backward_turn_ =
      backward_.work +
      (next.is_closed != 0 ? 0 : expander_.template Count<Direction::kBackward>(next.key, 0));
  return backward_turn_ <= forward_.work;
}

template <class Key>
void LabelSearch<Key>::Expand(Side& side, uint32_t index) {
  const Label<Key> from = side.labels[index];
  if (tracer_ != nullptr)
    tracer_->BeginExpansion(
        from.key, from.parent == kNoLabel ? from.key : side.labels[from.parent].key, from.cost,
        guide_ != nullptr ? guide_->From(space_.Unpack(from.key)).cost : 0);
  // From one end, skipping flows would turn a guided search off its straight way to the goal, and
  // Dijkstra's algorithm would no longer be the textbook's.
  const JugSet changed = from.parent == kNoLabel || ends_ == Ends::kOne
                             ? 0
                             : expander_.Changed(side.labels[from.parent].key, from.key);
  const auto add = [&](Key key, const Move& move) {
    if (space_.IsForbidden(key)) return;
    side.labels.PrefetchSlot(key);
    batch_[filled_++] = {key, from.cost + model_.pricing.EffortOf(move).cost, from.moves + 1U, 0,
                         index};
    if (filled_ == kBatch) Flush(side);
  };
  if (side.direction == Direction::kForward) {
    expander_.template ForEach<Direction::kForward>(from.key, changed, add);
  } else {
    expander_.template ForEach<Direction::kBackward>(from.key, changed, add);
  }
  if (ends_ == Ends::kOne) Flush(side);
  if (tracer_ != nullptr) {
    // Under a bound on moves, the state may also wait by a shorter but dearer way.
    side.labels.ForEach(from.key, [&](uint32_t other) {
      if (side.labels[other].is_closed == 0) tracer_->Add(from.key);
    });
    tracer_->EndExpansion();
  }
  meter_.Expanded();
}

template <class Key>
[[gnu::noinline]] void LabelSearch<Key>::Flush(Side& side) {
  const auto batch = std::span(batch_).first(std::exchange(filled_, 0));
  for (const Label<Key>& label : batch) {
    side.labels.PrefetchLabel(label.key);
    OtherThan(side).labels.PrefetchSlot(label.key);
  }
  for (const Label<Key>& label : batch) Offer(side, label);
  side.work += batch.size();
  meter_.Generated(batch.size());
  meter_.Tick(batch.size());
  budget_.Spend(StepsPerLabel(model_, ends_) * static_cast<double>(batch.size()));
}

template <class Key>
void LabelSearch<Key>::Offer(Side& side, const Label<Key>& label) {
  const auto covers = [&](Effort one, Effort other) {
    if (model_.max_moves != kUnbounded) return one.cost <= other.cost && one.moves <= other.moves;
    // Greedy search has no use for a better way to a state that it knows.
    return weight_.IsAny() || one <= other;
  };
  bool is_covered = false;
  side.labels.ForEach(label.key, [&](uint32_t other) {
    is_covered |= covers(side.labels[other].effort(), label.effort());
  });
  if (is_covered) return;
  const std::optional<Effort> priority = Priority(side, label);
  if (!priority) return;
  // This one takes the place of a label that it beats. Only under a weight or a user's heuristic
  // can that have been expanded, and then its children gain the better path.
  uint32_t index = kNoLabel;
  side.labels.ForEach(label.key, [&](uint32_t other) {
    if (!covers(label.effort(), side.labels[other].effort())) return;
    side.labels[other].is_closed = 1;
    index = other;
  });
  if (index == kNoLabel) {
    index = side.labels.Add(label);
  } else {
    side.labels[index] = label;
  }
  if (tracer_ != nullptr && label.parent != kNoLabel) tracer_->Add(label.key);
  side.queue.Push(*priority, index);
  Meet(side, index, *priority);
}

// Nothing if the label is on no plan that is short enough, or as good as the best.
template <class Key>
std::optional<Effort> LabelSearch<Key>::Priority(Side& side, const Label<Key>& label) {
  const Levels held = space_.Unpack(label.key);
  const Effort left = ends_ == Ends::kBoth ? side.receivers.From(held)
                      : guide_ != nullptr  ? guide_->From(held)
                                           : Effort();
  if (left == kEndless) return std::nullopt;
  if (label.parent == kNoLabel && &side == &forward_) incumbent_.RaiseLowerBound(left.cost);
  const Effort whole = label.effort() + left;
  cut_by_bound_ |= whole.moves > model_.max_moves;
  if (whole.moves > model_.max_moves) return std::nullopt;
  if (ends_ == Ends::kOne) {
    const Effort priority = ForwardPriority(label.effort(), left);
    return priority <= best_priority_ ? std::optional(priority) : std::nullopt;
  }
  if (whole > best_) return std::nullopt;
  return Effort{label.cost + whole.cost - OtherThan(side).receivers.From(held).cost, label.moves};
}

template <class Key>
Effort LabelSearch<Key>::ForwardPriority(Effort effort, Effort left) const {
  if (weight_.IsOne()) return effort + left;
  // Of the two bounds, the one on moves is the surer guide to any plan at all.
  if (weight_.IsAny() && model_.pricing.IsMoves()) return {left.cost, 0};
  if (weight_.IsAny()) return {left.moves, std::min<int64_t>(left.cost, INT32_MAX)};
  return {effort.cost + weight_.Times(left.cost), left.moves};
}

// Records a plan that ends at this label, or that joins it to one of the other side's.
template <class Key>
void LabelSearch<Key>::Meet(const Side& side, uint32_t index, Effort priority) {
  const Label<Key>& label = side.labels[index];
  const auto consider = [&](uint32_t other, Effort whole, Effort rank) {
    cut_by_bound_ |= whole.moves > model_.max_moves;
    if (whole.moves > model_.max_moves || rank >= best_priority_) return;
    best_ = whole;
    best_priority_ = rank;
    best_forward_ = &side == &forward_ ? index : other;
    best_backward_ = &side == &forward_ ? other : index;
  };
  if (ends_ == Ends::kOne) {
    if (space_.IsGoal(label.key)) consider(kNoLabel, label.effort(), priority);
    return;
  }
  const LabelTable<Label<Key>>& others = OtherThan(side).labels;
  others.ForEach(label.key, [&](uint32_t other) {
    const Effort whole = label.effort() + others[other].effort();
    consider(other, whole, {2 * whole.cost, whole.moves});
  });
}

template <class Key>
Vector<Key> LabelSearch<Key>::FindPlan(Factor weight) {
  weight_ = weight;
  Search(/*finds_ties=*/false);
  Vector<Key> keys(&budget_);
  const auto append = [&](const Side& side, uint32_t index) {
    for (; index != kNoLabel; index = side.labels[index].parent, meter_.Tick())
      keys.push_back(side.labels[index].key);
  };
  append(forward_, best_forward_);
  std::ranges::reverse(keys);
  if (best_backward_ != kNoLabel) append(backward_, backward_.labels[best_backward_].parent);
  return keys;
}

template <class Key>
bool LabelSearch<Key>::IsOnABestPlan(const Label<Key>& label) const {
  bool meets = false;
  backward_.labels.ForEach(label.key, [&](uint32_t other) {
    meets |= label.effort() + backward_.labels[other].effort() == best_;
  });
  return meets;
}

// Every part of an optimal plan is an unbeaten label, or swapping it would give a better plan. So
// the optimal plans are the paths through labels whose efforts differ by exactly one move.
template <class Key>
ArcLists LabelSearch<Key>::FindEveryPlan() {
  Search(/*finds_ties=*/true);
  ArcLists lists(budget_);
  if (best_ == kEndless) return lists;
  // One side or the other has settled each state of an optimal plan. The forward side takes them
  // all.
  while (ends_ == Ends::kBoth && forward_.queue.Least() != kEndless)
    ExpandSome(forward_, /*only_on_best_plans=*/true);
  const LabelTable<Label<Key>>& labels = forward_.labels;
  lists.last_incoming.assign(labels.size(), kNoArc);
  for (Vertex from = 0; from < labels.size(); ++from, meter_.Tick()) {
    if (labels[from].is_closed == 0) continue;
    if (space_.IsGoal(labels[from].key)) {
      if (labels[from].effort() == best_) lists.goals.push_back(from);
      continue;
    }
    CheckNumbering(0, lists.arcs.size());
    MakeRoom(lists.arcs, model_.MostMovesFromAState(), budget_);
    space_.ForEachMove(labels[from].key, [&](Key next, const Move& move) {
      const Effort effort = labels[from].effort() + model_.pricing.EffortOf(move);
      labels.ForEach(next, [&](Vertex to) {
        if (labels[to].is_closed == 0 || labels[to].effort() != effort) return;
        lists.arcs.push_back({from, to, lists.last_incoming[to]});
        lists.last_incoming[to] = static_cast<uint32_t>(lists.arcs.size() - 1);
      });
    });
  }
  return lists;
}

template class LabelSearch<uint64_t>;
template class LabelSearch<absl::uint128>;

}  // namespace decant
