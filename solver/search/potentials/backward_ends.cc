// The parts of BackwardMoves that deal with the two ends of a way: the goal and the start.
#include <algorithm>
#include <bit>
#include <numeric>

#include "base/failure.h"
#include "search/potentials/backward_moves.h"

namespace decant {

BackwardLabel BackwardMoves::LabelOf(Levels held, JugSet blanks) const {
  ForEachJug(blanks, [&](int jug) { held[jug] = 0; });
  return {.key = space_.Pack(held), .blanks = blanks};
}

void BackwardMoves::MakeRoots(LabelSink& sink) {
  sink_ = &sink;
  for (const BackwardTarget& target : puzzle_.targets()) {
    Levels amounts{};
    JugSet blanks = 0;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      amounts[jug] = target.pattern[jug];
      if (amounts[jug] == kAnyAmount) blanks |= Only(jug);
    }
    BackwardLabel root = LabelOf(amounts, blanks);
    if (!model_.forbid.empty() || !target.is_exact)
      root.unfinished = static_cast<int32_t>(target.outside);
    const BySide<int> held = Unpack(root);
    Potentials::Lanes sums{};
    for (int side = kOutside; side < model_.jugs(); ++side) sums.Add(RowOf(side, held[side]));
    root.potential = std::ranges::max(sums);
    work_ += 100;
    if (root.potential < kDeadEnd) Emit(root, std::reduce(sums.begin(), sums.end()));
  }
}

void BackwardMoves::FillInABlank() {
  const int jug = std::countr_zero(label_->blanks);
  const BackwardLabel child = ChildWithout(jug, kOutside, {});
  int room_of_blanks = 0;
  ForEachJug(child.blanks, [&](int other) { room_of_blanks += rows_.capacity(other); });
  const int room = known_room_ - room_of_blanks;
  int least = 0;
  int most = rows_.capacity(jug);
  if (held_[kOutside] != kAnyAmount) {
    least = std::max(least, room - held_[kOutside]);
    most = std::min(most, room + room_of_blanks - held_[kOutside]);
  }
  RestWithout(jug, kOutside);
  const bool is_last = child.blanks == 0;
  Scan({.label = child,
        .jug = jug,
        .first = least,
        .other_first = is_last ? room - least : held_[kOutside],
        .other_step = is_last ? -1 : 0,
        .count = most - least + 1});
}

std::optional<Effort> BackwardMoves::EffortFromStart() const {
  if ((unlike_start_ & ~at_a_bound_) != 0) return std::nullopt;
  Effort effort = label_->effort();
  for (int jug = 0; jug < model_.jugs(); ++jug) {
    const std::optional<Effort> more = EffortOfAdjustment(jug, rows_.start(jug), held_[jug]);
    if (!more) return std::nullopt;
    effort = effort + *more;
  }
  return effort.moves <= model_.max_moves ? std::optional(effort) : std::nullopt;
}

std::vector<Move> BackwardMoves::PlanOf(const BackwardLabels& labels, uint32_t index) const {
  std::vector<Move> plan;
  State held = model_.start;
  for (const BackwardLabel* label = &labels[index];; label = &labels[label->parent]) {
    const BySide<int> wanted = Unpack(*label);
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      const std::optional<Move> move = Adjustment(jug, held[jug], wanted[jug]);
      if (!move) throw OwnFault("a backward search's plan cannot be replayed");
      Apply(*move, held);
      if (move->amount > 0) plan.push_back(puzzle_.Restore(*move));
    }
    if (label->from == label->to) return plan;
    plan.push_back(puzzle_.Restore(Play({label->from, label->to}, model_.capacities, held)));
  }
}

}  // namespace decant
