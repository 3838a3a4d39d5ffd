#include "model/relabeling.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "text/text.h"

namespace decant {
namespace {

// Nothing if no reachable state can match.
std::optional<Pattern> Translate(const Pattern& pattern, const Model& model,
                                 const Relabeling& relabeling) {
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (pattern[jug] == kAnyAmount) continue;
    if (pattern[jug] > model.capacities[jug] || pattern[jug] % relabeling.unit != 0) {
      return std::nullopt;
    }
  }
  Pattern translated;
  for (const int jug : relabeling.original_jug) {
    translated.push_back(pattern[jug] == kAnyAmount ? kAnyAmount : pattern[jug] / relabeling.unit);
  }
  return translated;
}

Goal Translate(Goal goal, const Model& model, const Relabeling& relabeling) {
  if (goal.kind == Goal::Kind::kPattern) {
    const std::optional<Pattern> pattern = Translate(goal.pattern, model, relabeling);
    if (!pattern) return {};
    goal.pattern = *pattern;
  }
  if (goal.amount % relabeling.unit != 0) return {};
  goal.amount /= relabeling.unit;
  // The dropped jugs always hold 0.
  if (goal.amount == 0) goal.jugs -= model.jugs() - std::ssize(relabeling.original_jug);
  return goal;
}

Relabeling Relabel(const Model& model, std::vector<int> jugs, int64_t unit) {
  Relabeling result{model, std::move(jugs), unit};
  result.model.capacities.clear();
  result.model.start.clear();
  for (const int jug : result.original_jug) {
    result.model.capacities.push_back(model.capacities[jug] / unit);
    result.model.start.push_back(model.start[jug] / unit);
  }
  result.model.goal = Translate(model.goal, model, result);
  result.model.forbid.clear();
  for (const Pattern& pattern : model.forbid) {
    if (auto kept = Translate(pattern, model, result)) result.model.forbid.push_back(*kept);
  }
  return result;
}

}  // namespace

Move Relabeling::Restore(const Move& move) const {
  const auto restore = [&](int jug) { return jug == kOutside ? kOutside : original_jug[jug]; };
  return {restore(move.from), restore(move.to), move.amount * unit};
}

int64_t CommonUnit(const Model& model) {
  int64_t unit = 0;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    unit = std::gcd(unit, std::gcd(model.capacities[jug], model.start[jug]));
  }
  return std::max<int64_t>(unit, 1);
}

Relabeling Reduce(const Model& model) {
  std::vector<int> jugs;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (model.capacities[jug] > 0) jugs.push_back(jug);
  }
  if (jugs.empty()) jugs.push_back(0);
  return Relabel(model, std::move(jugs), CommonUnit(model));
}

Relabeling SortJugs(const Model& model) {
  std::vector<int> jugs(model.jugs());
  std::iota(jugs.begin(), jugs.end(), 0);
  std::ranges::stable_sort(jugs, {}, [&](int jug) { return model.capacities[jug]; });
  return Relabel(model, std::move(jugs), 1);
}

}  // namespace decant
