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
  return model.pricing.measure() == Cost::kMoves && !CostFollowsMoves(model);
}

// Prices as small whole numbers of `unit`, rounded down so that the bound holds.
Sums::Weights WeighPrices(const Model& model, int64_t& unit) {
  constexpr int64_t kHeaviest = 32;
  Sums::Weights weights{};
  for (const MoveKind kind : kMoveKinds) {
    if (model.moves.Has(kind))
      weights[static_cast<size_t>(kind)] = model.pricing.RateOf(kind).per_move;
  }
  unit = std::max(std::gcd(weights[0], std::gcd(weights[1], weights[2])),
                  (std::ranges::max(weights) + kHeaviest - 1) / kHeaviest);
  for (int64_t& weight : weights) weight /= unit;
  return weights;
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
  return model.pricing.measure() == Cost::kMoves || model.max_moves != kUnbounded;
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
  by_moves_ = MakeTables(Sums::kCountMoves);
  for (const std::deque<Sums>& clauses : by_moves_) {
    for (const Sums& sums : clauses) horizon_ = std::max(horizon_, sums.deepest());
  }
  if (HasUnequalPrices(model)) by_price_ = MakeTables(WeighPrices(model, price_unit_));
}

Guide::Tables Guide::MakeTables(const Sums::Weights& weights) {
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
  const Effort bound = receivers_.From(held);
  const int64_t moves = AtLeast(by_moves_, held, bound.moves);
  const int64_t price = AtLeast(by_price_, held, 0);
  if (moves == kUnbounded || price == kUnbounded) return kEndless;
  return {std::max({bound.cost, moves * least_price_, price * price_unit_}), moves};
}

bool Guide::MayFinishIn(const Levels& held, int64_t moves) const {
  budget_.Spend(steps_per_call_);
  if (moves < model_.jugs() && receivers_.From(held).moves > moves) return false;
  return AtLeast(by_moves_, held, moves) == moves;
}

}  // namespace decant
