#include <algorithm>

#include "draw/pictures.h"
#include "rules/traits.h"

namespace decant::draw {

std::vector<int64_t> DrawnSizes(const Model& model, const std::vector<State>& plan) {
  int64_t largest = 0;
  ForEachJug(AllOf(model.jugs()) & ~model.vessels,
             [&](int jug) { largest = std::max(largest, model.capacities[jug]); });
  for (const State& state : plan) largest = std::max(largest, std::ranges::max(state));
  std::vector<int64_t> sizes = model.capacities;
  ForEachJug(model.vessels, [&](int jug) { sizes[jug] = largest + CommonUnit(model); });
  return sizes;
}

std::string CapacityLabel(const Model& model, int jug) {
  return (model.vessels & Only(jug)) != 0 ? "inf" : std::to_string(model.capacities[jug]);
}

std::string CapacityLabels(const Model& model) {
  std::string labels = CapacityLabel(model, 0);
  for (int jug = 1; jug < model.jugs(); ++jug) labels += "," + CapacityLabel(model, jug);
  return labels;
}

}  // namespace decant::draw
