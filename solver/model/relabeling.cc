#include "model/relabeling.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "rules/traits.h"

namespace decant {
namespace {

std::vector<int> AllJugsOf(const Model& model) {
  std::vector<int> jugs(model.jugs());
  std::iota(jugs.begin(), jugs.end(), 0);
  return jugs;
}

Relabeling Relabel(const Model& model, std::vector<int> jugs, int64_t unit) {
  Relabeling result{model, std::move(jugs), unit, model.jugs()};
  result.model.capacities.clear();
  result.model.start.clear();
  result.model.vessels = 0;
  for (const int jug : result.original_jug) {
    if ((model.vessels & Only(jug)) != 0) result.model.vessels |= Only(result.model.jugs());
    result.model.capacities.push_back(model.capacities[jug] / unit);
    result.model.start.push_back(model.start[jug] / unit);
  }
  const Selection selection{model.capacities, result.original_jug, unit};
  result.model.moves = model.moves.Among(result.original_jug);
  result.model.pricing = model.pricing.Among(result.original_jug).InUnitsOf(unit);
  result.model.goal = model.goal.Select(selection);
  result.model.forbid.clear();
  for (const Pattern& pattern : model.forbid) {
    if (auto kept = selection.Of(pattern)) result.model.forbid.push_back(*kept);
  }
  return result;
}

}  // namespace

Move Relabeling::Restore(const Move& move) const {
  const auto restore = [&](int jug) { return jug == kOutside ? kOutside : original_jug[jug]; };
  return {restore(move.from), restore(move.to), move.amount * unit};
}

Levels Relabeling::Restore(const Levels& held) const {
  Levels original{};
  for (int jug = 0; jug < model.jugs(); ++jug) original[original_jug[jug]] = held[jug] * unit;
  return original;
}

Relabeling Unchanged(const Model& model) { return {model, AllJugsOf(model), 1, model.jugs()}; }

Relabeling Reduce(const Model& model) {
  std::vector<int> jugs;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (model.capacities[jug] > 0) jugs.push_back(jug);
  }
  if (jugs.empty()) jugs.push_back(0);
  return Relabel(model, std::move(jugs), CommonUnit(model));
}

Relabeling SortJugs(const Model& model) {
  std::vector<int> jugs = AllJugsOf(model);
  std::ranges::stable_sort(jugs, {}, [&](int jug) { return model.capacities[jug]; });
  return Relabel(model, std::move(jugs), 1);
}

}  // namespace decant
