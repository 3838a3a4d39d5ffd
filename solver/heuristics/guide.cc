#include "heuristics/guide.h"

#include <string>

#include "base/failure.h"
#include "rules/traits.h"

namespace decant {

double StepsForSums(const Model& model, const Budget& budget) {
  // Measured on the coverage suite: a fact takes 3 to 15 ns, and a step of a search 20 to 60.
  constexpr double kFactsPerStep = 8;
  constexpr double kBytesPerFact = 2.5;
  // Laying out a row, for each of its moves.
  const double steps_per_row = model.MostMovesFromAState() / 4.0;
  // Sums count moves, which says nothing of a cost in water.
  const bool helps =
      LeastPrice(model) > 0 || CostFollowsMoves(model) || model.max_moves != kUnbounded;
  if (model.jugs() > Sums::kMostJugs || !helps) return kEndlessSteps;
  const auto tables = static_cast<double>(model.goal.Clauses(model.jugs()).size());
  const double facts = tables * Sums::CountFacts(model);
  if (facts * kBytesPerFact > 0.9 * static_cast<double>(budget.free_bytes())) return kEndlessSteps;
  return facts / kFactsPerStep + tables * steps_per_row * Only(model.jugs());
}

Guide::Guide(const Model& model, Heuristic choice, Budget& budget, const CostEstimate* own)
    : model_(model),
      budget_(budget),
      own_(own),
      receivers_(model, Direction::kForward),
      least_price_(LeastPrice(model)),
      horizon_(model.jugs()) {
  if (own != nullptr) return;
  if (choice == Heuristic::kAuto) steps_for_sums_ = StepsForSums(model, budget);
  if (choice != Heuristic::kSums) return;
  if (model.jugs() > Sums::kMostJugs)
    throw Unsupported("the heuristic on sums takes at most " + std::to_string(Sums::kMostJugs) +
                      " jugs");
  AddSums(kEndlessSteps);
}

void Guide::AddSums(double patience) {
  steps_for_sums_ = kEndlessSteps;
  for (const Clause& clause : model_.goal.Clauses(model_.jugs()))
    horizon_ = std::max(horizon_, sums_.emplace_back(model_, clause, budget_, patience).deepest());
}

Effort Guide::From(const Levels& held) const {
  if (own_ != nullptr) {
    budget_.Check();
    const int64_t cost = std::clamp<int64_t>(
        (*own_)(State(held.begin(), held.begin() + model_.jugs())), 0, kLargestNumber);
    // A guess must never rule a state out by max_moves: that could be a false "no solution".
    return {cost, model_.pricing.IsMoves() && model_.max_moves == kUnbounded
                      ? std::min<int64_t>(cost, INT32_MAX)
                      : 0};
  }
  Effort bound = receivers_.From(held);
  for (const Sums& sums : sums_) bound.moves = sums.AtLeast(held, bound.moves);
  if (bound.moves == kUnbounded) return kEndless;
  return {std::max(bound.cost, bound.moves * least_price_), bound.moves};
}

bool Guide::MayFinishIn(const Levels& held, int64_t moves) const {
  if (moves < model_.jugs() && receivers_.From(held).moves > moves) return false;
  return std::ranges::all_of(sums_,
                             [&](const Sums& sums) { return sums.AtLeast(held, moves) == moves; });
}

}  // namespace decant
