// The pictures. Each throws BadInput, with the limit, for a puzzle too large to draw legibly.
// The only text in them is decant's own: numbers and jug names.
#pragma once

#include <string>
#include <vector>

#include "model/model.h"

namespace decant::draw {

inline constexpr int64_t kMostMovesDrawn = 120;

// How large each jug is drawn. A vessel is a little larger than the other jugs and all it holds.
std::vector<int64_t> DrawnSizes(const Model& model, const std::vector<State>& plan);

// "8", or "inf".
std::string CapacityLabel(const Model& model, int jug);
std::string CapacityLabels(const Model& model);

// Each `plan` is the states from the start to the goal, and empty if there is no solution.
std::string DrawStrip(const Model& model, const std::vector<State>& plan);
std::string DrawLattice(const Model& model, const std::vector<State>& plan);
std::string DrawGraphAsDot(const Model& model, const std::vector<State>& plan);

}  // namespace decant::draw
