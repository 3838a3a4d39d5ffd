#include "certificate/tables.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "heuristics/sums.h"
#include "model/relabeling.h"
#include "rules/traits.h"
#include "search/potentials/engine.h"

namespace decant {
namespace {

// Each choice has one clause of every alternative, and each clause is in some choice.
std::vector<Clause> ChooseClauses(const Model& model) {
  std::vector<std::vector<Clause>> alternatives;
  size_t most = 0;
  for (const Goal::Kind& kind : model.goal.alternatives())
    most = std::max(most, alternatives.emplace_back(Goal(kind).Clauses(model.jugs())).size());
  std::vector<Clause> choices(most);
  for (const std::vector<Clause>& clauses : alternatives) {
    if (clauses.empty()) return {};  // Every state is a goal.
    for (size_t index = 0; index < most; ++index) {
      const Clause& clause = clauses[index % clauses.size()];
      choices[index].insert(choices[index].end(), clause.begin(), clause.end());
    }
  }
  return choices;
}

// The depths of the facts that lead to one clause, in rows of the lengths that decant-check
// expects.
ProofRows TabulateSums(const Model& model, Clause clause, int64_t deepest, Budget& budget) {
  const int64_t unit = CommonUnit(model);
  Model divided = model;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    const bool is_vessel = (model.vessels & Only(jug)) != 0;
    divided.capacities[jug] =
        (is_vessel ? MostWaterIn(model, Only(jug)) : model.capacities[jug]) / unit;
    divided.start[jug] /= unit;
  }
  std::erase_if(clause, [&](const Sum& sum) { return sum.amount % unit != 0; });
  for (Sum& sum : clause) sum.amount /= unit;
  const Sums sums(divided, clause, Pricing(), budget, deepest - 1);
  ProofRows rows;
  Meter meter(budget);
  for (JugSet set = 0; set <= AllOf(model.jugs()); ++set) {
    Vector<int64_t>& row = rows.emplace_back(MostWaterIn(model, set) / unit + 1, &budget);
    for (int64_t units = 0; units < std::ssize(row); ++units, meter.Tick())
      row[units] = std::min(deepest, sums.DepthOf(Sum{set, units}));
  }
  return rows;
}

// One set of tables for the reduced puzzle, laid out for the puzzle as it was stated.
ProofPotential RestoreLane(const Model& model, const Relabeling& reduced, const Potentials& found,
                           int lane, Budget& budget) {
  const auto entry = [&](int side, int64_t units) {
    const Potential value = found.Lane(lane)[found.rows().Of(side, units)];
    return value == kNoEntry ? kUnbounded : value * found.scale().divisor();
  };
  ProofPotential potential{.scale = found.scale().multiplier(), .rows = {}};
  Vector<int64_t>& outside = potential.rows.emplace_back(&budget);
  for (int64_t total = MostWaterIn(model, AllOf(model.jugs())) / reduced.unit; total >= 0; --total)
    outside.push_back(entry(kOutside, found.rows().capacity(kOutside) - total));
  for (int jug = 0; jug < model.jugs(); ++jug)
    potential.rows.emplace_back(MostWaterIn(model, Only(jug)) / reduced.unit + 1, 0, &budget);
  for (int jug = 0; jug < reduced.model.jugs(); ++jug) {
    Vector<int64_t>& row = potential.rows[reduced.original_jug[jug] + 1];
    for (int64_t units = 0; units < std::ssize(row); ++units) row[units] = entry(jug, units);
  }
  return potential;
}

}  // namespace

int64_t MostWaterIn(const Model& model, JugSet jugs) {
  constexpr int64_t kMostDrawn = 2'000'000'000'000;
  int64_t largest_fill = 0;
  ForEachJug(AllOf(model.jugs()), [&](int jug) {
    if (model.moves.Allows({kOutside, jug}))
      largest_fill = std::max(largest_fill, model.capacities[jug]);
  });
  const int64_t water = largest_fill > 0 && model.max_moves > kMostDrawn / largest_fill
                            ? kUnbounded
                            : model.StartingWater() + largest_fill * model.max_moves;
  return (jugs & model.vessels) != 0 ? water
                                     : std::min(water, Sum{jugs, 0}.Excess(model.capacities));
}

double CountSumsEntries(const Model& model) {
  const bool counts_moves = LeastPrice(model) > 0 || model.max_moves != kUnbounded;
  if (model.jugs() > Sums::kMostJugs || !counts_moves)
    return std::numeric_limits<double>::infinity();
  const auto unit = static_cast<double>(CommonUnit(model));
  double entries = 0;
  for (JugSet set = 0; set <= AllOf(model.jugs()); ++set)
    entries += static_cast<double>(MostWaterIn(model, set)) / unit + 1;
  return entries * static_cast<double>(ChooseClauses(model).size());
}

ProofTables MakeSumsTables(const Model& model, int64_t bound, Budget& budget) {
  const int64_t price = LeastPrice(model);
  int64_t deepest = model.max_moves == kUnbounded ? kUnbounded : model.max_moves + 1;
  if (price > 0 && bound != kUnbounded) deepest = std::min(deepest, (bound + price - 1) / price);
  // No table has this many entries, so a fact that is not reached by then never is.
  if (deepest > kMaxCapacity) deepest = kUnbounded;
  ProofTables tables;
  for (const Clause& clause : ChooseClauses(model))
    tables.sums.push_back(TabulateSums(model, clause, deepest, budget));
  return tables;
}

ProofTables MakePotentialTables(const Model& model, int64_t bound, const std::vector<State>& goals,
                                Budget& budget) {
  Model exact = model;
  std::vector<Goal> alternatives{Goal()};
  for (const State& goal : goals) alternatives.emplace_back(PatternGoal{goal});
  exact.goal = Goal(alternatives);
  const Relabeling reduced = Reduce(exact);
  const State& capacities = reduced.model.capacities;
  if (goals.empty() || std::reduce(capacities.begin(), capacities.end()) > kMostRoomForPotentials ||
      !UnlessPotentialsApply(reduced.model).empty())
    return {};
  // A search that needs more steps than this meets far more states than a certificate can list.
  StepLimit steps(3e9);
  const Budget::Turn turn(budget, steps);
  ProofTables tables;
  try {
    const Potentials found = FindPotentials(reduced.model, bound, budget);
    for (int lane = 0; lane < Potentials::kLanes; ++lane) {
      ProofPotential potential = RestoreLane(model, reduced, found, lane, budget);
      if (std::ranges::count(tables.potentials, potential.rows, &ProofPotential::rows) == 0)
        tables.potentials.push_back(std::move(potential));
    }
  } catch (const StepLimitReached&) {
    return {};
  }
  return tables;
}

}  // namespace decant
