#include "search/potentials/backward_moves.h"

#include <algorithm>
#include <utility>

namespace decant {
namespace {

using Lanes = Potentials::Lanes;

void AddEffort(BackwardLabel& label, Effort effort) {
  label.cost += effort.cost;
  label.moves += static_cast<int32_t>(effort.moves);
}

}  // namespace

BackwardMoves::BackwardMoves(const BackwardPuzzle& puzzle, const Potentials& potentials,
                             StepKind kind, Budget& budget)
    : puzzle_(puzzle),
      model_(puzzle.model()),
      potentials_(potentials),
      rows_(potentials.rows()),
      space_(model_),
      kind_(kind),
      budget_(budget),
      hits_(rows_.size(), &budget),
      amounts_(rows_.size(), &budget) {}

int64_t BackwardMoves::TakeWork() {
  work_at_last_check_ = 0;
  return std::exchange(work_, 0);
}

BySide<int> BackwardMoves::Unpack(const BackwardLabel& label) const {
  BySide<int> held{};
  for (int jug = 0; jug < model_.jugs(); ++jug) {
    held[jug] = (label.blanks & Only(jug)) != 0 ? static_cast<int>(kAnyAmount)
                                                : static_cast<int>(space_.Held(label.key, jug));
    held[kOutside] += rows_.capacity(jug) - held[jug];
  }
  if (label.blanks != 0) held[kOutside] = std::max<int>(label.unfinished, kAnyAmount);
  return held;
}

SampledRows BackwardMoves::Sample(const BackwardLabels& labels) const {
  constexpr uint64_t kMostSampled = 512;
  const uint32_t begin = labels.size() / 2;
  const uint64_t all = labels.size() - begin;
  const uint64_t count = std::min(all, kMostSampled);
  SampledRows sample;
  for (uint64_t taken = 0; taken < count; ++taken) {
    const BySide<int> held = Unpack(labels[static_cast<uint32_t>(begin + taken * all / count)]);
    for (int side = kOutside; side < model_.jugs(); ++side)
      sample.push_back(rows_.Of(side, held[side]));
  }
  return sample;
}

std::optional<Effort> BackwardMoves::Expand(const BackwardLabel& label, uint32_t index,
                                            LabelSink& sink) {
  // One step adds far less than is left of 64 bits.
  if (label.cost * potentials_.scale().multiplier() > kLargestNumber) ThrowCostOverflow();
  label_ = &label;
  index_ = index;
  sink_ = &sink;
  held_ = Unpack(label);
  sums_ = RowOf(kOutside, held_[kOutside]);
  at_a_bound_ = unlike_start_ = 0;
  known_room_ = rows_.capacity(kOutside);
  for (int jug = 0; jug < model_.jugs(); ++jug) {
    sums_.Add(RowOf(jug, held_[jug]));
    known_room_ -= std::max(held_[jug], 0);
    if (IsAtABound(jug)) at_a_bound_ |= Only(jug);
    if (held_[jug] != rows_.start(jug)) unlike_start_ |= Only(jug);
  }
  work_ += 60 + 10 * model_.jugs();
  // The tables may have improved since the label was made.
  const Potential potential = std::ranges::max(sums_);
  if (potential >= kDeadEnd) return std::nullopt;
  if (potentials_.scale().WeightOf(label.cost) + potential > sink.ceiling) return std::nullopt;
  if (label.unfinished != BackwardLabel::kWhole) {
    FillInABlank();
    return std::nullopt;
  }
  ForEachJug(at_a_bound_, [&](int jug) {
    if (kind_ == StepKind::kSingleMoves && held_[jug] != kAnyAmount) UndoAdjustment(jug);
    for (int other = 0; other < model_.jugs(); ++other) {
      // A pour between two blank jugs changes nothing that matters.
      if (other == jug || (held_[jug] == kAnyAmount && held_[other] == kAnyAmount)) continue;
      if (model_.moves.Allows({jug, other})) UndoPour({{jug, other}, jug, other, 1, 0});
      if (model_.moves.Allows({other, jug}))
        UndoPour({{other, jug}, jug, other, -1, rows_.capacity(jug)});
    }
  });
  return EffortFromStart();
}

std::optional<Move> BackwardMoves::Adjustment(int jug, int64_t amount, int64_t wanted) const {
  if (wanted == kAnyAmount || wanted == amount) return Move{jug, kOutside, 0};
  if (kind_ == StepKind::kSingleMoves) return std::nullopt;
  if (wanted == 0 && model_.moves.Allows({jug, kOutside})) return Move{jug, kOutside, amount};
  if (wanted == rows_.capacity(jug) && model_.moves.Allows({kOutside, jug}))
    return Move{kOutside, jug, wanted - amount};
  return std::nullopt;
}

std::optional<Effort> BackwardMoves::EffortOfAdjustment(int jug, int64_t amount,
                                                        int64_t wanted) const {
  const std::optional<Move> move = Adjustment(jug, amount, wanted);
  if (!move) return std::nullopt;
  return move->amount == 0 ? Effort() : model_.pricing.EffortOf(*move);
}

BackwardLabel BackwardMoves::ChildWithout(int jug, int other, Flow flow) const {
  BackwardLabel child = *label_;
  for (const int side : {jug, other}) {
    if (held_[side] > 0) child.key -= space_.Times(held_[side], space_.unit(side));
  }
  child.blanks &= ~(Only(jug) | Only(other));
  child.parent = index_;
  child.from = static_cast<int8_t>(flow.from);
  child.to = static_cast<int8_t>(flow.to);
  return child;
}

void BackwardMoves::RestWithout(int jug, int other) {
  const Lanes& one = RowOf(jug, held_[jug]);
  const Lanes& two = RowOf(other, held_[other]);
  Lanes rest;  // NOLINT(*-member-init)
  for (int lane = 0; lane < Potentials::kLanes; ++lane)
    rest[lane] = sums_[lane] - one[lane] - two[lane];
  run_.rest = rest;
}

void BackwardMoves::ReplaceInRest(int side, int amount) {
  if (amount == held_[side]) return;
  const Lanes& added = RowOf(side, amount);
  const Lanes& removed = RowOf(side, held_[side]);
  Lanes rest = run_.rest;
  for (int lane = 0; lane < Potentials::kLanes; ++lane) rest[lane] += added[lane] - removed[lane];
  run_.rest = rest;
}

void BackwardMoves::UndoAdjustment(int jug) {
  const int capacity = rows_.capacity(jug);
  const bool is_fill = held_[jug] == capacity;
  const Flow flow = is_fill ? Flow{kOutside, jug} : Flow{jug, kOutside};
  if (capacity == 0 || !model_.moves.Allows(flow)) return;
  BackwardLabel child = ChildWithout(jug, kOutside, flow);
  const bool is_free = MayHaveHeldAnything(Only(jug));
  const int first = is_fill ? 0 : is_free ? 1 : capacity;
  AddEffort(child, model_.pricing.EffortOf({flow.from, flow.to, std::abs(first - held_[jug])}));
  RestWithout(jug, kOutside);
  const bool is_whole = child.blanks == 0;
  const int64_t per_unit = model_.pricing.RateOf(flow).per_unit;
  Scan({.label = child,
        .jug = jug,
        .first = first,
        .other_first = held_[kOutside] + (is_whole ? held_[jug] - first : 0),
        .other_step = is_whole ? -1 : 0,
        .count = is_free ? capacity : 1,
        .cost_slope = is_fill ? -per_unit : per_unit});
}

void BackwardMoves::UndoPour(const Pour& pour) {
  const std::optional<Effort> after =
      EffortOfAdjustment(pour.stopped, pour.bound, held_[pour.stopped]);
  if (!after) return;
  BackwardLabel base = ChildWithout(pour.stopped, pour.other, pour.flow);
  AddEffort(base, *after + Effort{model_.pricing.RateOf(pour.flow).per_move, 1});
  // A pour that leaves one jug empty and the other full is undone from its source.
  if (held_[pour.other] != kAnyAmount && (pour.direction > 0 || held_[pour.other] > 0))
    UndoPourEndingAt(pour, base, held_[pour.other]);
  const bool may_end_anywhere =
      kind_ == StepKind::kPours ? IsAtABound(pour.other) : held_[pour.other] == kAnyAmount;
  if (may_end_anywhere && !IsNeedless(pour)) UndoPourEndingAnywhere(pour, base);
}

// The pour left `amount` in the other jug.
void BackwardMoves::UndoPourEndingAt(const Pour& pour, const BackwardLabel& base, int amount) {
  const int most = std::min(rows_.capacity(pour.stopped),
                            pour.direction > 0 ? amount : rows_.capacity(pour.other) - amount);
  if (most == 0) return;
  const int least = MayHaveHeldAnything(pour.flow.jugs()) ? 1 : most;
  const int source = pour.direction > 0 ? pour.bound : amount;
  const int target = pour.direction > 0 ? amount : pour.bound;
  RestWithout(pour.stopped, pour.other);
  ReplaceInRest(kOutside, OutsideAfter(pour, base, amount));
  const int64_t per_unit = model_.pricing.RateOf(pour.flow).per_unit;
  Line line{.label = base,
            .jug = pour.flow.from,
            .first = source + least,
            .other = pour.flow.to,
            .other_first = target - least,
            .other_step = -1,
            .count = most - least + 1,
            .cost_slope = per_unit};
  line.label.cost += per_unit * least;
  Scan(line);
}

// Whether adjusting the two jugs without the pour is no more effort, however much it moved. Some
// optimal plan then has no such pour.
bool BackwardMoves::IsNeedless(const Pour& pour) const {
  Rate saving;
  for (const int jug : {pour.stopped, pour.other}) {
    if (held_[jug] == kAnyAmount) continue;
    const Flow flow = held_[jug] == 0 ? Flow{jug, kOutside} : Flow{kOutside, jug};
    // With no such move, the other jug cannot end anywhere, and the stopped one needs the pour.
    if (!model_.moves.Allows(flow)) {
      if (jug == pour.other) return true;
      saving.per_move = kUnbounded;
      continue;
    }
    const Rate& rate = model_.pricing.RateOf(flow);
    // It helps an empty of its source or a fill of its target, and hinders the other two.
    const bool helps = (held_[jug] == 0) == (jug == pour.flow.from);
    saving.per_unit += helps ? rate.per_unit : -rate.per_unit;
    if (helps && jug == pour.stopped) saving.per_move = rate.per_move;
  }
  const Rate& price = model_.pricing.RateOf(pour.flow);
  return saving.per_move <= price.per_move && saving.per_unit <= price.per_unit;
}

// The other jug is blank, or was filled or emptied after the pour. The bound is consistent, so an
// amount whose state just after the pour is ruled out has no predecessor that is wanted.
void BackwardMoves::UndoPourEndingAnywhere(const Pour& pour, const BackwardLabel& base) {
  const int wanted = held_[pour.other];
  const int capacity = rows_.capacity(pour.other);
  const int first = wanted == 0 ? 1 : 0;
  const std::optional<Effort> adjustment = EffortOfAdjustment(pour.other, first, wanted);
  if (capacity == 0 || !adjustment) return;
  const Flow flow = wanted == 0 ? Flow{pour.other, kOutside} : Flow{kOutside, pour.other};
  const int64_t per_unit = wanted == kAnyAmount ? 0 : model_.pricing.RateOf(flow).per_unit;
  const int outside = OutsideAfter(pour, base, first);
  Line line{.label = base,
            .jug = pour.other,
            .first = first,
            .other_first = outside,
            .other_step = outside == kAnyAmount ? 0 : -1,
            .count = capacity + (wanted == kAnyAmount ? 1 : 0),
            .cost_slope = wanted == 0 ? per_unit : -per_unit};
  AddEffort(line.label, *adjustment);
  RestWithout(pour.other, kOutside);
  ReplaceInRest(pour.stopped, pour.bound);
  // The line's cost has the price of the pour, which the state just after it does not owe.
  const int64_t allowance =
      potentials_.scale().WeightOf(model_.pricing.RateOf(pour.flow).per_move) + 1;
  for (const RunHit& hit : Find(line, allowance, amounts_)) {
    const int amount = first + hit.index;
    if (pour.direction < 0 && amount == 0) continue;
    BackwardLabel adjusted = line.label;
    adjusted.cost += line.cost_slope * hit.index;
    UndoPourEndingAt(pour, adjusted, amount);
  }
}

int BackwardMoves::OutsideAfter(const Pour& pour, const BackwardLabel& base, int amount) const {
  if (base.blanks != 0) return kAnyAmount;
  return known_room_ + std::max(held_[pour.stopped], 0) + std::max(held_[pour.other], 0) -
         pour.bound - amount;
}

// The other sides' entries must be in run_.rest.
std::span<const RunHit> BackwardMoves::Find(const Line& line, int64_t allowance,
                                            Vector<RunHit>& hits) {
  constexpr int64_t kWorkBetweenChecks = 1 << 20;
  if (line.count <= 0 || line.label.moves > model_.max_moves) return {};
  const PotentialScale& scale = potentials_.scale();
  const int64_t most = sink_->ceiling + allowance - scale.WeightOf(line.label.cost);
  run_.most = static_cast<Potential>(std::clamp<int64_t>(most, -kNoEntry, kNoEntry));
  run_.slope = line.cost_slope == 0 ? 0 : static_cast<Potential>(scale.WeightOf(line.cost_slope));
  run_.row = rows_.Of(line.jug, line.first);
  run_.other_row = rows_.Of(line.other, line.other_first);
  run_.other_step = line.other_step;
  run_.count = line.count;
  const int found = kernels_.scan(potentials_, run_, hits.data());
  work_ += 40 + line.count / 5 + 10 * found;
  if (work_ - work_at_last_check_ > kWorkBetweenChecks) {
    work_at_last_check_ = work_;
    budget_.Check();
  }
  return std::span(hits).first(found);
}

void BackwardMoves::Scan(const Line& line) {
  for (const RunHit& hit : Find(line, 0, hits_)) {
    BackwardLabel label = line.label;
    label.key += space_.Times(line.first + hit.index, space_.unit(line.jug));
    if (line.other != kOutside)
      label.key += space_.Times(line.other_first - hit.index, space_.unit(line.other));
    label.cost += line.cost_slope * hit.index;
    label.potential = hit.potential;
    Emit(label, hit.sum);
  }
}

void BackwardMoves::Emit(const BackwardLabel& label, Potential sum) {
  if (label.blanks == 0 && space_.IsForbidden(label.key)) return;
  if (label.blanks != 0 || label.unfinished == BackwardLabel::kWhole)
    return sink_->Take(label, sum);
  if (!puzzle_.IsGoal(space_.Unpack(label.key))) return;
  BackwardLabel goal = label;
  goal.unfinished = BackwardLabel::kWhole;
  sink_->Take(goal, sum);
}

}  // namespace decant
