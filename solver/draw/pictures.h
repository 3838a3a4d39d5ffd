// The pictures. Each throws BadInput, with the limit, for a puzzle too large to draw legibly.
// The only text in them is decant's own, so it needs no escaping.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decant/formats.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant::draw {

inline constexpr int64_t kMostMovesDrawn = 120;
inline constexpr size_t kMostStatesDrawn = 100;

inline bool IsVessel(const Model& model, int jug) { return (model.vessels & Only(jug)) != 0; }

// How large each jug is drawn. A vessel is a little larger than the other jugs and all it holds.
std::vector<int64_t> DrawnSizes(const Model& model, const std::vector<State>& plan);

// "8", or "inf".
std::string CapacityLabel(const Model& model, int jug);
std::string CapacityLabels(const Model& model);

// The start, the goal, the moves and the cost, in a few short sentences.
std::string RulesLabel(const Model& model);

// The jugs, the rules and then `notes`, wrapped to a width in pixels. Lines are never made shorter
// than a phone's.
std::vector<std::string> HeadingLines(const Model& model, std::string_view notes, double width);

// Each `plan` is the states from the start to the goal, and empty if there is no solution.
std::string DrawStrip(const Model& model, const std::vector<State>& plan);
std::string DrawLattice(const Model& model, const std::vector<State>& plan, Budget& budget);
std::string DrawGraphAsDot(const Model& model, const std::vector<State>& plan, Budget& budget);

// Runs the strategies, and writes a page that plays their searches.
std::string DrawSearches(const Puzzle& puzzle, const DrawOptions& options, Budget& budget);

}  // namespace decant::draw
