#include "heuristics/guide.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "base/failure.h"
#include "rules/traits.h"

namespace decant {
namespace {

bool TakesSums(const Model& model) {
  return model.jugs() <= Sums::kMostJugs && !model.may_overflow;
}

bool HasUnequalPrices(const Model& model) {
  const auto [least, most] = RatesOf(model);
  return least.per_move != most.per_move;
}

// Fixed prices as small whole numbers of `unit`, rounded down so that the bound holds. The unit
// suits the cheapest move of each kind, so that one very dear move does not round the others to 0.
Pricing WeighPrices(const Model& model, int64_t& unit) {
  constexpr int64_t kUsualWeight = 32;
  constexpr int64_t kHeaviest = 128;
  unit = 0;
  model.moves.ForEach(
      [&](Flow flow) { unit = std::gcd(unit, model.pricing.RateOf(flow).per_move); });
  for (const MoveKind kind : kMoveKinds)
    unit =
        std::max(unit, (RatesOf(model, {kind}).least.per_move + kUsualWeight - 1) / kUsualWeight);
  return model.pricing.Map(
      [&](Rate rate) { return Rate{std::min(rate.per_move / unit, kHeaviest)}; });
}

}  // namespace

double CountSumsFacts(const Model& model) {
  size_t clauses = 0;
  for (const Goal::Kind& kind : model.goal.alternatives())
    clauses += Goal(kind).Clauses(model.jugs()).size();
  return static_cast<double>(clauses) * (HasUnequalPrices(model) ? 2 : 1) * Sums::CountFacts(model);
}

bool SumsFit(const Model& model, const Budget& budget) {
  return TakesSums(model) && CountSumsFacts(model) * Sums::kBytesPerFact <
                                 0.9 * static_cast<double>(budget.free_bytes());
}

bool SumsHelp(const Model& model) {
  const auto is_mostly_fixed = [&](MoveKind kind) {
    const Rate rate = RatesOf(model, {kind}).least;
    return rate.per_unit <= rate.per_move / std::max<int64_t>(TypicalAmount(model), 1);
  };
  return model.max_moves != kUnbounded || std::ranges::all_of(kMoveKinds, is_mostly_fixed);
}

Guide::Guide(const Model& model, const CostEstimate& own, Budget& budget)
    : model_(model),
      budget_(budget),
      own_(&own),
      receivers_(model, Direction::kForward),
      least_price_(LeastPrice(model)),
      horizon_(model.jugs()) {}

Guide::Guide(const Model& model, Heuristic choice, Budget& budget)
    : model_(model),
      budget_(budget),
      receivers_(model, Direction::kForward),
      least_price_(LeastPrice(model)),
      horizon_(model.jugs()),
      steps_per_call_(static_cast<double>(model.goal.alternatives().size())) {
  if (choice == Heuristic::kPotentials)
    throw Unsupported("the heuristic potentials guides only astar and beam");
  if (choice != Heuristic::kSums) return;
  if (!TakesSums(model)) {
    throw Unsupported("the heuristic sums takes at most " + std::to_string(Sums::kMostJugs) +
                      " jugs, and no inf vessel that can gain water without end");
  }
  by_moves_ = MakeTables(Pricing());
  for (const std::deque<Sums>& clauses : by_moves_) {
    for (const Sums& sums : clauses) horizon_ = std::max(horizon_, sums.deepest());
  }
  if (HasUnequalPrices(model)) by_price_ = MakeTables(WeighPrices(model, price_unit_));
}

Guide::Tables Guide::MakeTables(const Pricing& weights) {
  Tables tables(model_.goal.alternatives().size());
  for (auto clauses = tables.begin(); const Goal::Kind& kind : model_.goal.alternatives()) {
    for (const Clause& clause : Goal(kind).Clauses(model_.jugs())) {
      clauses->emplace_back(model_, clause, weights, budget_);
      steps_per_call_ += Only(model_.jugs()) / 8.0;
    }
    ++clauses;
  }
  return tables;
}

// One alternative must be met, and every clause of it.
int64_t Guide::AtLeast(const Tables& tables, const Levels& held, int64_t floor) {
  int64_t least = tables.empty() ? floor : kUnbounded;
  for (const std::deque<Sums>& clauses : tables) {
    int64_t bound = floor;
    for (const Sums& sums : clauses) bound = sums.AtLeast(held, bound);
    least = std::min(least, bound);
  }
  return least;
}

Effort Guide::From(const Levels& held) const {
  budget_.Spend(steps_per_call_);
  if (own_ != nullptr) {
    budget_.Check();
    const int64_t cost = std::clamp<int64_t>(
        (*own_)(State(held.begin(), held.begin() + model_.jugs())), 0, kLargestNumber);
    // A guess must never rule a state out by max_moves: that could be a false "no solution".
    return {cost, model_.pricing.IsMoves() && model_.max_moves == kUnbounded
                      ? std::min<int64_t>(cost, INT32_MAX)
                      : 0};
  }
  const auto [bound, for_water] = receivers_.InPartsFrom(held);
  const int64_t moves = AtLeast(by_moves_, held, bound.moves);
  const int64_t price = AtLeast(by_price_, held, 0);
  if (moves == kUnbounded || price == kUnbounded) return kEndless;
  // One part bounds only the fixed prices and the other only those of water, so they add up.
  return {std::max(bound.cost, std::max(moves * least_price_, price * price_unit_) + for_water),
          moves};
}

bool Guide::MayFinishIn(const Levels& held, int64_t moves) const {
  budget_.Spend(steps_per_call_);
  if (moves < model_.jugs() && receivers_.From(held).moves > moves) return false;
  return AtLeast(by_moves_, held, moves) == moves;
}

}  // namespace decant
