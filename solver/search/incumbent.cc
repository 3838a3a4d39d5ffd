#include "search/incumbent.h"

#include <algorithm>
#include <utility>

#include "rules/factor.h"
#include "rules/traits.h"
#include "runtime/tables.h"
#include "state/space.h"

namespace decant {
namespace {

// A search that has put a jug in a vessel's place (model/vessels.h) may stop a pour at its brim.
bool StopsAPourIntoAVessel(const Model& model, const std::vector<Move>& moves) {
  State held = model.start;
  return model.vessels != 0 && std::ranges::any_of(moves, [&](const Move& move) {
           Apply(move, held);
           return (Only(move.to) & model.vessels) != 0 && held[move.from] > 0;
         });
}

std::vector<Move> WithoutDetours(const Model& model, const std::vector<Move>& moves,
                                 Budget& budget) {
  const Space<absl::uint128> space(model);
  Vector<absl::uint128> path({space.start()}, &budget);
  HashMap<absl::uint128, size_t> places(&budget);
  std::vector<Move> kept;
  Meter meter(budget);
  for (const Move& move : moves) {
    if (space.IsGoal(path.back())) break;
    MakeRoom(places, 1, budget);
    places[path.back()] = path.size() - 1;
    const absl::uint128 next = space.After(path.back(), {move.from, move.to}, move.amount);
    const auto seen = places.find(next);
    if (seen != places.end() && seen->second < path.size() && path[seen->second] == next) {
      path.resize(seen->second + 1);
      kept.resize(seen->second);
    } else {
      path.push_back(next);
      kept.push_back(move);
    }
    meter.Tick();
  }
  return kept;
}

}  // namespace

Incumbent::Incumbent(const Model& model, std::optional<double> within, Budget& budget)
    : model_(model), within_(within), budget_(budget) {
  budget.ShowLowerBound(0);
  budget.ShowUpperBound(std::nullopt);
}

void Incumbent::Offer(const std::vector<Move>& moves) {
  if (StopsAPourIntoAVessel(model_, moves)) return;
  std::vector<Move> plan = WithoutDetours(model_, moves, budget_);
  Effort effort;
  for (const Move& move : plan) effort = effort + model_.pricing.EffortOf(move);
  if (effort >= effort_) return;
  moves_ = std::move(plan);
  effort_ = effort;
  if (!price_of_a_move_) budget_.ShowUpperBound(effort.cost);
}

bool Incumbent::IsOptimal(int64_t cost, int64_t lower_bound) const {
  return cost <= lower_bound && LeastPrice(model_) > 0 && CostFollowsMoves(model_);
}

bool Incumbent::Accepts(int64_t cost, int64_t lower_bound) const {
  return within_ ? Factor(*within_).Undo(cost) <= lower_bound : IsOptimal(cost, lower_bound);
}

Finding Incumbent::finding() const {
  return Finding::Plan(moves_, moves_.empty() || IsOptimal(effort_.cost, lower_bound_));
}

}  // namespace decant
