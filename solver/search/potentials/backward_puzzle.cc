#include "search/potentials/backward_puzzle.h"

#include <algorithm>
#include <numeric>

#include "rules/traits.h"

namespace decant {
namespace {

int64_t RoomOfAllJugs(const Model& model) {
  return std::reduce(model.capacities.begin(), model.capacities.end());
}

}  // namespace

int FindReservoir(const Model& model) {
  if (!ConservesWater(model) || model.jugs() < 2) return kOutside;
  const int64_t water = model.StartingWater();
  for (int jug = 0; jug < model.jugs(); ++jug) {
    const auto is_blank = [&](const Pattern& pattern) { return pattern[jug] == kAnyAmount; };
    if (model.capacities[jug] >= water && water >= RoomOfAllJugs(model) - model.capacities[jug] &&
        std::ranges::all_of(model.forbid, is_blank))
      return jug;
  }
  return kOutside;
}

BackwardPuzzle::BackwardPuzzle(const Model& original, bool by_moves, int reservoir)
    : original_(original), by_moves_(by_moves), reservoir_(reservoir), model_(original) {
  model_.goal = Goal();
  model_.vessels = 0;
  if (by_moves) model_.pricing = Pricing();
  if (reservoir != kOutside) DropReservoir();
  for (const Goal::Kind& kind : original.goal.alternatives()) {
    const Goal goal(kind);
    if (goal.WhyTooLarge(original.capacities)) continue;
    for (Pattern& pattern : goal.Cover(original.capacities)) AddTarget(goal, std::move(pattern));
  }
}

void BackwardPuzzle::DropReservoir() {
  model_.capacities.erase(model_.capacities.begin() + reservoir_);
  model_.start.erase(model_.start.begin() + reservoir_);
  for (Pattern& pattern : model_.forbid) pattern.erase(pattern.begin() + reservoir_);
  const MoveSet every(model_.jugs(), {.pour = true, .fill = true, .empty = true});
  model_.moves = every;
  every.ForEach([&](Flow flow) {
    if (!original_.moves.Allows({OriginalSide(flow.from), OriginalSide(flow.to)}))
      model_.moves.Deny(flow);
  });
  std::vector<int> kept(model_.jugs());
  for (int jug = 0; jug < model_.jugs(); ++jug) kept[jug] = OriginalSide(jug);
  model_.pricing = model_.pricing.Among(kept, /*outside=*/reservoir_);
}

void BackwardPuzzle::AddTarget(const Goal& goal, Pattern pattern) {
  WaterRange water = goal.Water(original_.capacities);
  // A blank is no amount, so it helps to meet no goal.
  bool is_exact = goal.As<TotalGoal>() == nullptr && goal.IsMet(pattern, original_.jugs());
  if (ConservesWater(original_)) {
    const int64_t all = original_.StartingWater();
    if (all < water.least || all > water.most) return;
    water = {all, all};
    // No state with another total can be reached, so it does no harm to take one for a goal.
    is_exact |= goal.As<TotalGoal>() != nullptr;
  }
  if (reservoir_ != kOutside) {
    const int64_t kept = pattern[reservoir_];
    pattern.erase(pattern.begin() + reservoir_);
    water = kept == kAnyAmount ? WaterRange() : WaterRange{water.least - kept, water.most - kept};
    is_exact &= kept == kAnyAmount;
  }
  const int64_t room = RoomOfAllJugs(model_);
  if (water.least == water.most && (water.least < 0 || water.least > room)) return;
  targets_.push_back(
      {std::move(pattern), water.least == water.most ? room - water.least : kAnyAmount, is_exact});
}

int BackwardPuzzle::OriginalSide(int side) const {
  if (reservoir_ == kOutside) return side;
  return side == kOutside ? reservoir_ : side + (side >= reservoir_ ? 1 : 0);
}

bool BackwardPuzzle::IsGoal(const Levels& held) const {
  Levels original{};
  if (reservoir_ != kOutside)
    original[reservoir_] =
        original_.StartingWater() - std::reduce(held.begin(), held.begin() + model_.jugs());
  for (int jug = 0; jug < model_.jugs(); ++jug) original[OriginalSide(jug)] = held[jug];
  return MeetsGoal(original_, original);
}

Move BackwardPuzzle::Restore(const Move& move) const {
  return {OriginalSide(move.from), OriginalSide(move.to), move.amount};
}

int64_t BackwardPuzzle::RestoreBound(int64_t cost) const {
  return by_moves_ ? cost * LeastPrice(original_) : cost;
}

Levels BackwardPuzzle::FromOriginal(const Levels& held) const {
  Levels kept{};
  for (int jug = 0; jug < model_.jugs(); ++jug) kept[jug] = held[OriginalSide(jug)];
  return kept;
}

Effort BackwardPuzzle::FromOriginal(Effort effort) const {
  return by_moves_ ? Effort{effort.moves, effort.moves} : effort;
}

}  // namespace decant
