#include "graph/label_search.h"

#include <algorithm>
#include <span>
#include <utility>

#include "state/goal_states.h"

namespace decant {

template <class Key>
LabelSearch<Key>::LabelSearch(const Expander<Key>& expander, Ends ends, const Guide* guide,
                              Budget& budget)
    : expander_(expander),
      space_(expander.space()),
      model_(space_.model()),
      ends_(ends),
      guide_(guide),
      largest_jug_(std::ranges::max(model_.capacities)),
      budget_(budget),
      meter_(budget),
      forward_(model_, Direction::kForward, budget),
      backward_(model_, Direction::kBackward, budget) {
  // A sorted state may be far from the goal as stated, and yet next to it in another order.
  if (!expander.symmetry().KeepsTheGoal()) forward_.receivers.DropTarget();
}

template <class Key>
void LabelSearch<Key>::Search(bool finds_ties, StepLimit& patience) {
  const auto seed = [&](Side& side, Key key) {
    Offer(side, {expander_.symmetry().Sorted(key), 0, 0, 0, kNoLabel});
  };
  if (ends_ == Ends::kBoth) {
    patience.Spend(CountGoalCandidates(model_));
    ForEachGoalState(model_, budget_,
                     [&](const State& goal) { seed(backward_, space_.Pack(goal)); });
    if (space_.IsGoal(space_.start())) seed(backward_, space_.start());
  }
  seed(forward_, space_.start());
  // The start may be off the faces, where no backward move lands, so it always goes first.
  if (forward_.queue.Least() != kEndless)
    ExpandSome(forward_, /*only_on_best_plans=*/false, patience);
  while (true) {
    const Effort ahead = forward_.queue.Least();
    const Effort behind = ends_ == Ends::kBoth ? backward_.queue.Least() : Effort();
    if (ahead == kEndless || behind == kEndless) return;
    const Effort unseen = ahead + behind;
    if (best_ != kEndless && unseen >= Effort{2 * best_.cost, best_.moves + (finds_ties ? 1 : 0)})
      return;
    budget_.RaiseLowerBound(unseen.cost / 2);
    ExpandSome(ends_ == Ends::kOne || forward_.work <= std::max(backward_.work, backward_turn_)
                   ? forward_
                   : backward_,
               /*only_on_best_plans=*/false, patience);
  }
}

// Labels of equal priority cannot improve one another, so several can share a batch. A* takes one
// at a time, since it may be on its way straight to the goal.
template <class Key>
void LabelSearch<Key>::ExpandSome(Side& side, bool only_on_best_plans, StepLimit& patience) {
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
    --side.open;
    if (&side == &backward_ || !space_.IsGoal(label.key)) Expand(side, index, patience);
  }
  Flush(side, patience);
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
void LabelSearch<Key>::Expand(Side& side, uint32_t index, StepLimit& patience) {
  const Label<Key> from = side.labels[index];
  if (tracer_ != nullptr)
    Trace(*tracer_, space_, from.key,
          from.parent == kNoLabel ? from.key : side.labels[from.parent].key, from.cost,
          guide_ != nullptr ? guide_->From(space_.Unpack(from.key)).cost : 0, side.open);
  // Skipping flows would turn a guided search off its straight way to the goal.
  const JugSet changed = from.parent == kNoLabel || guide_ != nullptr
                             ? 0
                             : expander_.Changed(side.labels[from.parent].key, from.key);
  const auto add = [&](Key key, const Move& move) {
    if (space_.IsForbidden(key)) return;
    side.labels.PrefetchSlot(key);
    batch_[filled_++] = {key, from.cost + model_.pricing.EffortOf(move).cost, from.moves + 1U, 0,
                         index};
    if (filled_ == kBatch) Flush(side, patience);
  };
  if (side.direction == Direction::kForward) {
    expander_.template ForEach<Direction::kForward>(from.key, changed, add);
  } else {
    expander_.template ForEach<Direction::kBackward>(from.key, changed, add);
  }
  meter_.Expanded();
}

template <class Key>
[[gnu::noinline]] void LabelSearch<Key>::Flush(Side& side, StepLimit& patience) {
  const auto batch = std::span(batch_).first(std::exchange(filled_, 0));
  for (const Label<Key>& label : batch) {
    side.labels.PrefetchLabel(label.key);
    OtherThan(side).labels.PrefetchSlot(label.key);
  }
  for (const Label<Key>& label : batch) Offer(side, label);
  side.work += batch.size();
  meter_.Generated(batch.size());
  meter_.Tick(batch.size());
  patience.Spend(static_cast<double>(batch.size()));
}

template <class Key>
void LabelSearch<Key>::Offer(Side& side, const Label<Key>& label) {
  const auto covers = [&](Effort one, Effort other) {
    return model_.max_moves == kUnbounded ? one <= other
                                          : one.cost <= other.cost && one.moves <= other.moves;
  };
  bool is_covered = false;
  side.labels.ForEach(label.key, [&](uint32_t other) {
    is_covered |= covers(side.labels[other].effort(), label.effort());
  });
  if (is_covered) return;
  const std::optional<Effort> priority = Priority(side, label);
  if (!priority) return;
  // This one takes the place of a label that it beats. Only under a user's heuristic can that have
  // been expanded, and then its children gain the better path.
  uint32_t index = kNoLabel;
  side.labels.ForEach(label.key, [&](uint32_t other) {
    if (!covers(label.effort(), side.labels[other].effort())) return;
    side.open -= side.labels[other].is_closed == 0 ? 1 : 0;
    side.labels[other].is_closed = 1;
    index = other;
  });
  if (index == kNoLabel) {
    index = side.labels.Add(label);
  } else {
    side.labels[index] = label;
  }
  ++side.open;
  side.queue.Push(*priority, index);
  Meet(side, index);
}

// Nothing if the label is on no plan that is short enough, or as good as the best.
template <class Key>
std::optional<Effort> LabelSearch<Key>::Priority(Side& side, const Label<Key>& label) {
  const Levels held = space_.Unpack(label.key);
  const Effort left = ends_ == Ends::kBoth ? side.receivers.From(held)
                      : guide_ != nullptr  ? guide_->From(held)
                                           : Effort();
  if (left == kEndless) return std::nullopt;
  const Effort whole = label.effort() + left;
  cut_by_bound_ |= whole.moves > model_.max_moves;
  if (whole.moves > model_.max_moves || whole > best_) return std::nullopt;
  if (ends_ == Ends::kOne) return Effort{2 * whole.cost, whole.moves};
  return Effort{label.cost + whole.cost - OtherThan(side).receivers.From(held).cost, label.moves};
}

template <class Key>
void LabelSearch<Key>::Meet(const Side& side, uint32_t index) {
  const Label<Key>& label = side.labels[index];
  const auto consider = [&](uint32_t other, Effort rest) {
    const Effort whole = label.effort() + rest;
    cut_by_bound_ |= whole.moves > model_.max_moves;
    if (whole.moves > model_.max_moves || whole >= best_) return;
    best_ = whole;
    best_forward_ = &side == &forward_ ? index : other;
    best_backward_ = &side == &forward_ ? other : index;
  };
  const LabelTable<Key>& others = OtherThan(side).labels;
  if (ends_ == Ends::kBoth)
    others.ForEach(label.key, [&](uint32_t other) { consider(other, others[other].effort()); });
  if (ends_ == Ends::kOne && space_.IsGoal(label.key)) consider(kNoLabel, {});
}

template <class Key>
Vector<Key> LabelSearch<Key>::FindPlan(StepLimit& patience) {
  Search(/*finds_ties=*/false, patience);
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
ArcLists LabelSearch<Key>::FindEveryPlan(StepLimit& patience) {
  Search(/*finds_ties=*/true, patience);
  ArcLists lists(budget_);
  if (best_ == kEndless) return lists;
  // One side or the other has settled each state of an optimal plan. The forward side takes them
  // all.
  while (ends_ == Ends::kBoth && forward_.queue.Least() != kEndless)
    ExpandSome(forward_, /*only_on_best_plans=*/true, patience);
  const LabelTable<Key>& labels = forward_.labels;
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
