#include "graph/backward_moves.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/failure.h"

namespace decant {
namespace {

using Lanes = Potentials::Lanes;

void AddLanes(Lanes& sums, const Lanes& more) {
  for (int lane = 0; lane < Potentials::kLanes; ++lane) sums[lane] += more[lane];
}

void AddEffort(BackwardLabel& label, Effort effort) {
  label.cost += effort.cost;
  label.moves += static_cast<int32_t>(effort.moves);
}

}  // namespace

BackwardMoves::BackwardMoves(const BackwardPuzzle& puzzle, const Potentials& potentials,
                             Steps steps, Budget& budget)
    : puzzle_(puzzle),
      model_(puzzle.model()),
      potentials_(potentials),
      rows_(potentials.rows()),
      space_(model_),
      steps_(steps),
      budget_(budget),
      hits_(rows_.size(), &budget) {}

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

SampledRows BackwardMoves::Sample(const BackwardLabels& labels, uint32_t begin) const {
  const uint64_t kMostSampled = 512;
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

void BackwardMoves::MakeRoots(LabelSink& sink) {
  sink_ = &sink;
  for (const Target& target : puzzle_.targets()) {
    BackwardLabel root;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      if (target.pattern[jug] == kAnyAmount) root.blanks |= Only(jug);
      root.key = space_.After(root.key, {kOutside, jug}, std::max<int64_t>(target.pattern[jug], 0));
    }
    if (steps_ == Steps::kSingleMoves || !target.is_exact)
      root.unfinished = static_cast<int32_t>(target.outside);
    const BySide<int> held = Unpack(root);
    Lanes sums{};
    for (int side = kOutside; side < model_.jugs(); ++side) AddLanes(sums, RowOf(side, held[side]));
    root.potential = std::ranges::max(sums);
    work_ += 100;
    if (root.potential < kDeadEnd) Emit(root, std::reduce(sums.begin(), sums.end()));
  }
}

std::optional<Effort> BackwardMoves::Expand(const BackwardLabel& label, uint32_t index,
                                            LabelSink& sink) {
  label_ = &label;
  index_ = index;
  sink_ = &sink;
  held_ = Unpack(label);
  sums_ = RowOf(kOutside, held_[kOutside]);
  at_a_bound_ = unlike_start_ = 0;
  for (int jug = 0; jug < model_.jugs(); ++jug) {
    AddLanes(sums_, RowOf(jug, held_[jug]));
    if (IsAtABound(jug)) at_a_bound_ |= Only(jug);
    if (held_[jug] != rows_.start(jug)) unlike_start_ |= Only(jug);
  }
  work_ += 60 + 10 * model_.jugs();
  // The tables may have improved since the label was made.
  const Potential potential = std::ranges::max(sums_);
  if (potential >= kDeadEnd) return std::nullopt;
  if (sink.cost_share == StateRun::kFraction &&
      sink.ScoreOf(potentials_.scale().WeightOf(label.cost), potential) > sink.ceiling)
    return std::nullopt;
  if (label.unfinished != BackwardLabel::kWhole) {
    FillInABlank();
    return std::nullopt;
  }
  ForEachJug(at_a_bound_, [&](int jug) {
    if (steps_ == Steps::kSingleMoves) UndoAdjustment(jug);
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
  if (steps_ == Steps::kSingleMoves) return std::nullopt;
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

void BackwardMoves::FillInABlank() {
  const int jug = std::countr_zero(label_->blanks);
  const BackwardLabel child = ChildWithout(jug, kOutside, {});
  int room = 0;  // Of the jugs that are filled in, and all of this one.
  int room_of_blanks = 0;
  for (int other = 0; other < model_.jugs(); ++other) {
    const bool is_blank = (child.blanks & Only(other)) != 0;
    (is_blank ? room_of_blanks : room) += rows_.capacity(other) - std::max(held_[other], 0);
  }
  int least = 0;
  int most = rows_.capacity(jug);
  if (held_[kOutside] != kAnyAmount) {
    least = std::max(least, room - held_[kOutside]);
    most = std::min(most, room + room_of_blanks - held_[kOutside]);
  }
  RestWithout(jug, kOutside);
  const bool is_last = child.blanks == 0;
  Scan({child, jug, least, kOutside, is_last ? room - least : held_[kOutside], is_last ? -1 : 0,
        most - least + 1, 0});
}

void BackwardMoves::UndoAdjustment(int jug) {
  const int capacity = rows_.capacity(jug);
  const bool is_fill = held_[jug] == capacity;
  const Flow flow = is_fill ? Flow{kOutside, jug} : Flow{jug, kOutside};
  if (capacity == 0 || !model_.moves.Allows(flow)) return;
  BackwardLabel child = ChildWithout(jug, kOutside, flow);
  const bool is_free = (at_a_bound_ & ~Only(jug)) != 0 || (unlike_start_ & ~Only(jug)) == 0;
  const int first = is_fill ? 0 : is_free ? 1 : capacity;
  AddEffort(child, model_.pricing.EffortOf({flow.from, flow.to, std::abs(first - held_[jug])}));
  RestWithout(jug, kOutside);
  Scan({child, jug, first, kOutside, held_[kOutside] + held_[jug] - first, -1,
        is_free ? capacity : 1, (is_fill ? -1 : 1) * model_.pricing.RateOf(flow.kind()).per_unit});
}

void BackwardMoves::UndoPour(const Pour& pour) {
  const std::optional<Effort> after =
      EffortOfAdjustment(pour.stopped, pour.bound, held_[pour.stopped]);
  if (!after) return;
  BackwardLabel base = ChildWithout(pour.stopped, pour.other, pour.flow);
  AddEffort(base, *after + Effort{model_.pricing.RateOf(MoveKind::kPour).per_move, 1});
  // A pour that leaves one jug empty and the other full is undone from its source.
  if (held_[pour.other] != kAnyAmount && (pour.direction > 0 || held_[pour.other] > 0))
    UndoPourEndingAt(pour, base, held_[pour.other]);
  if (steps_ == Steps::kPours && IsAtABound(pour.other) && !IsNeedless(pour))
    UndoPourEndingAnywhere(pour, base);
}

// The pour left `amount` in the other jug.
void BackwardMoves::UndoPourEndingAt(const Pour& pour, const BackwardLabel& base, int amount) {
  const int most = std::min(rows_.capacity(pour.stopped),
                            pour.direction > 0 ? amount : rows_.capacity(pour.other) - amount);
  if (most == 0) return;
  // Every state but the start has a jug empty or full. If no third jug is, one of these two was.
  const JugSet third = ~pour.flow.jugs();
  const int least = (at_a_bound_ & third) != 0 || (unlike_start_ & third) == 0 ? 1 : most;
  const int source = pour.direction > 0 ? pour.bound : amount;
  const int target = pour.direction > 0 ? amount : pour.bound;
  RestWithout(pour.stopped, pour.other);
  if (base.blanks == 0) {
    int outside = rows_.capacity(kOutside) - source - target;
    ForEachJug(third & AllOf(model_.jugs()), [&](int jug) { outside -= held_[jug]; });
    const Lanes& before = RowOf(kOutside, outside);
    const Lanes& after = RowOf(kOutside, held_[kOutside]);
    Lanes rest = run_.rest;
    for (int lane = 0; lane < Potentials::kLanes; ++lane) rest[lane] += before[lane] - after[lane];
    run_.rest = rest;
  }
  const int64_t per_unit = model_.pricing.RateOf(MoveKind::kPour).per_unit;
  Line line{base, pour.flow.from,   source + least, pour.flow.to, target - least,
            -1,   most - least + 1, per_unit};
  line.label.cost += per_unit * least;
  Scan(line);
}

// Whether, however much the pour moved, it saves the two jugs' adjustments no more than it costs.
bool BackwardMoves::IsNeedless(const Pour& pour) const {
  Pricing::Rate saving;
  for (const int jug : {pour.stopped, pour.other}) {
    if (held_[jug] == kAnyAmount) continue;
    const Flow flow = held_[jug] == 0 ? Flow{jug, kOutside} : Flow{kOutside, jug};
    // With no such move, the other jug cannot end anywhere, and the stopped one needs the pour.
    if (!model_.moves.Allows(flow)) {
      if (jug == pour.other) return true;
      saving.per_move = kUnbounded;
      continue;
    }
    const Pricing::Rate& rate = model_.pricing.RateOf(flow.kind());
    const bool helps = (held_[jug] == 0) == (jug == pour.flow.from);
    saving.per_unit += helps ? rate.per_unit : -rate.per_unit;
    if (helps && jug == pour.stopped) saving.per_move = rate.per_move;
  }
  const Pricing::Rate& price = model_.pricing.RateOf(MoveKind::kPour);
  return saving.per_move <= price.per_move && saving.per_unit <= price.per_unit;
}

// The other jug is blank, or was filled or emptied after the pour. There is a line for each amount
// that the pour may have moved.
void BackwardMoves::UndoPourEndingAnywhere(const Pour& pour, const BackwardLabel& base) {
  const int capacity = rows_.capacity(pour.other);
  const int wanted = held_[pour.other];
  const Flow adjustment = wanted == 0 ? Flow{pour.other, kOutside} : Flow{kOutside, pour.other};
  const Pricing::Rate rate =
      wanted == kAnyAmount ? Pricing::Rate() : model_.pricing.RateOf(adjustment.kind());
  int outside = rows_.capacity(kOutside);
  ForEachJug(AllOf(model_.jugs()) & ~pour.flow.jugs(), [&](int jug) { outside -= held_[jug]; });
  RestWithout(pour.stopped, pour.other);
  Lanes rest = run_.rest;
  for (int lane = 0; lane < Potentials::kLanes; ++lane)
    rest[lane] -= RowOf(kOutside, held_[kOutside])[lane];
  for (int moved = 1; moved <= std::min(capacity, rows_.capacity(pour.stopped)); ++moved) {
    const int change = pour.direction * moved;
    // What the other jug held after the pour. UndoPourEndingAt has the case of no adjustment.
    const int least = std::max({0, change, wanted == 0 ? 1 : 0});
    const int most = std::min({capacity, capacity + change, capacity - (wanted > 0 ? 1 : 0)});
    const int held = pour.bound + change;
    const bool is_whole = base.blanks == 0;
    Line line{base,
              pour.other,
              least - change,
              kOutside,
              is_whole ? outside - held - (least - change) : static_cast<int>(kAnyAmount),
              is_whole ? -1 : 0,
              most - least + 1,
              wanted == 0 ? rate.per_unit : -rate.per_unit};
    line.label.key += space_.Times(held, space_.unit(pour.stopped));
    AddEffort(line.label, {model_.pricing.RateOf(MoveKind::kPour).per_unit * moved + rate.per_move +
                               rate.per_unit * std::abs(least - wanted),
                           wanted == kAnyAmount ? 0 : 1});
    run_.rest = rest;
    AddLanes(run_.rest, RowOf(pour.stopped, held));
    Scan(line);
  }
}

// The other sides' entries must be in run_.rest.
void BackwardMoves::Scan(const Line& line) {
  constexpr int64_t kWorkBetweenChecks = 1 << 20;
  if (line.count <= 0 || line.label.moves > model_.max_moves) return;
  const PotentialScale& scale = potentials_.scale();
  constexpr int64_t kMost = int64_t{kDeadEnd} * StateRun::kFraction * 2;
  const int64_t most = sink_->ceiling - sink_->ScoreOf(scale.WeightOf(line.label.cost), 0);
  run_.most = static_cast<Potential>(std::clamp(most, -kMost, kMost));
  run_.slope = line.cost_slope == 0
                   ? 0
                   : static_cast<Potential>(sink_->ScoreOf(scale.WeightOf(line.cost_slope), 0));
  run_.row = rows_.Of(line.jug, line.first);
  run_.other_row = rows_.Of(line.other, line.other_first);
  run_.other_step = line.other_step;
  run_.count = line.count;
  Lanes floor = RowOf(line.jug, kAnyAmount);
  AddLanes(floor, RowOf(line.other, kAnyAmount));
  const int found = kernels_.scan(potentials_, run_, floor, hits_.data());
  work_ += 40 + (found < 0 ? 0 : line.count / 4 + 10 * found);
  for (const RunHit& hit : std::span(hits_).first(std::max(found, 0))) {
    BackwardLabel label = line.label;
    label.key += space_.Times(line.first + hit.index, space_.unit(line.jug));
    if (line.other != kOutside)
      label.key += space_.Times(line.other_first - hit.index, space_.unit(line.other));
    label.cost += line.cost_slope * hit.index;
    label.potential = hit.potential;
    Emit(label, hit.sum);
  }
  if (work_ - work_at_last_check_ < kWorkBetweenChecks) return;
  work_at_last_check_ = work_;
  budget_.Check();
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
