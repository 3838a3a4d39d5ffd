#include "search/potentials/beam.h"

#include <algorithm>
#include <utility>

namespace decant {

Beam::Beam(const BackwardPuzzle& puzzle, const Potentials& potentials, StepKind kind,
           Budget& budget)
    : scale_(potentials.scale()),
      budget_(budget),
      moves_(puzzle, potentials, kind, budget),
      labels_(puzzle.TradesCostForMoves(), budget),
      candidates_(puzzle.TradesCostForMoves(), budget),
      ranks_(&budget),
      survivors_(&budget) {}

void Beam::Begin(const WantedPlans& wanted, int64_t width, bool may_give_up) {
  wanted_ = wanted;
  width_ = width;
  may_give_up_ = may_give_up;
  labels_.Clear();
  next_ = 0;
  least_cost_missed_ = kUnbounded;
  least_potential_ = kDeadEnd;
  layers_ = layers_at_last_progress_ = 0;
  BeginLayer();
  moves_.MakeRoots(*this);
  EndLayer();
  Spend();
}

std::optional<std::vector<Move>> Beam::Advance(const WantedPlans& wanted) {
  constexpr uint32_t kLabelsAtATime = 16;
  wanted_ = wanted;
  std::optional<std::vector<Move>> plan;
  const uint32_t end = std::min(labels_.size(), next_ + kLabelsAtATime);
  budget_.AddWork(end - next_, 0);
  for (; next_ < end; ++next_) {
    const BackwardLabel& label = labels_[next_];
    if (!wanted_.MayInclude(label.cost + scale_.CostAtLeast(label.potential), label.moves))
      continue;
    const std::optional<Effort> effort = moves_.Expand(label, next_, *this);
    if (!effort || !wanted_.MayInclude(effort->cost, effort->moves)) continue;
    wanted_.to_beat = *effort;
    plan = moves_.PlanOf(labels_, next_);
  }
  if (next_ == labels_.size()) EndLayer();
  Spend();
  return plan;
}

void Beam::Take(const BackwardLabel& label, Potential sum) {
  ++generated_;
  const Rank rank{ScoreOf(label), Potentials::kLanes * scale_.WeightOf(label.cost) + sum,
                  candidates_.size()};
  if (rank >= cut_) return;
  if (!wanted_.MayInclude(label.cost + scale_.CostAtLeast(label.potential), label.moves)) return;
  ++ranked_;
  if (labels_.Dominate(label) || !candidates_.Add(label)) return;
  ranks_.push_back(rank);
  if (ranks_.size() > 2 * width_) DropTheWorst();
}

void Beam::BeginLayer() {
  candidates_.Clear();
  ranks_.clear();
  ceiling = CeilingFor(scale_, wanted_.MostCost());
  cut_ = {kUnbounded, 0, 0};
}

void Beam::DropTheWorst() {
  std::erase_if(ranks_,
                [&](const Rank& rank) { return candidates_[rank.candidate].is_superseded; });
  if (ranks_.size() > width_) {
    const auto cut = ranks_.begin() + static_cast<int64_t>(width_);
    std::ranges::nth_element(ranks_, cut);
    cut_ = {cut->score, cut->score_in_all_lanes, 0};
    ceiling = std::min(ceiling, cut_.score);
    NoteDropped(cut_.score);
    ranks_.erase(cut, ranks_.end());
  }
  survivors_.clear();
  for (const Rank& rank : ranks_) survivors_.push_back(candidates_[rank.candidate]);
  candidates_.Clear();
  Meter meter(budget_);
  for (size_t place = 0; place < ranks_.size(); ++place, meter.Tick()) {
    candidates_.Add(survivors_[place]);
    ranks_[place].candidate = static_cast<uint32_t>(place);
  }
  ranked_ += ranks_.size();
}

void Beam::NoteDropped(int64_t score) {
  const auto potential = std::min<int64_t>(score, kDeadEnd);
  least_cost_missed_ =
      std::min(least_cost_missed_, scale_.CostAtLeast(static_cast<Potential>(potential)));
}

void Beam::EndLayer() {
  constexpr int kLayersWithoutProgress = 8;
  DropTheWorst();
  std::ranges::sort(ranks_);
  ++layers_;
  Meter meter(budget_);
  for (const Rank& rank : ranks_) {
    meter.Tick();
    const BackwardLabel& label = candidates_[rank.candidate];
    if (label.potential < least_potential_) layers_at_last_progress_ = layers_;
    least_potential_ = std::min(least_potential_, label.potential);
    labels_.Add(label);
  }
  BeginLayer();
  if (may_give_up_ && least_cost_missed_ != kUnbounded &&
      layers_ > layers_at_last_progress_ * 5 / 4 + kLayersWithoutProgress) {
    for (; next_ < labels_.size(); ++next_) NoteDropped(ScoreOf(labels_[next_]));
  }
}

void Beam::Spend() {
  budget_.AddWork(0, generated_);
  budget_.Spend(5 + static_cast<double>(moves_.TakeWork()) / BackwardMoves::kWorkPerStep +
                static_cast<double>(std::exchange(generated_, 0)) / 2 +
                4 * static_cast<double>(std::exchange(ranked_, 0)));
}

}  // namespace decant
