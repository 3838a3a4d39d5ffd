// The state graph in Graphviz's DOT, a row for each distance from the start.
#include <algorithm>
#include <map>
#include <set>

#include "base/failure.h"
#include "draw/pictures.h"
#include "draw/svg.h"
#include "graph/predecessor_graph.h"

namespace decant::draw {
namespace {

struct Diagram {
  std::vector<State> states;
  std::vector<int64_t> depths;
  std::set<std::pair<size_t, size_t>> moves;
};

Diagram DiagramOf(const Model& model, Budget& budget) {
  const ExplicitGraph survey = BuildExplicitGraph(model, kMostStatesDrawn, budget);
  Diagram diagram{{}, {survey.depths.begin(), survey.depths.end()}, {}};
  for (size_t index = 0; index < survey.size(); ++index)
    diagram.states.push_back(survey.StateAt(index));
  for (const ExplicitGraph::Edge& edge : survey.edges) diagram.moves.emplace(edge.from, edge.to);
  return diagram;
}

}  // namespace

std::string DrawGraphAsDot(const Model& model, const std::vector<State>& plan, Budget& budget) {
  const Diagram diagram = DiagramOf(model, budget);
  std::string dot =
      "digraph decant {\n  ranksep=0.35;\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=\"sans-serif\", "
      "height=0.3];\n"
      "  edge [color=\"#aab2bb\", arrowsize=0.6];\n";
  std::map<int64_t, std::string> rows;
  for (size_t index = 0; index < diagram.states.size(); ++index) {
    const State& state = diagram.states[index];
    budget.Check();
    std::string style;
    if (index == 0) style += fmt::format(", fillcolor=\"{}\"", kWater);
    if (MeetsGoal(model, state))
      style += fmt::format(", fillcolor=\"{}\", peripheries=2", kGoalColour);
    if (std::ranges::count(plan, state) > 0)
      style += fmt::format(", color=\"{}\", penwidth=2", kPath);
    dot += fmt::format("  s{} [label=\"{}\"{}];\n", index, FormatState(state), style);
    rows[diagram.depths[index]] += fmt::format(" s{};", index);
  }
  for (const auto& [depth, names] : rows) dot += fmt::format("  {{rank=same;{}}}\n", names);
  const auto is_in_plan = [&](size_t from, size_t to) {
    const auto step = std::ranges::find(plan, diagram.states[from]);
    return plan.end() - step > 1 && step[1] == diagram.states[to];
  };
  for (const auto& [from, to] : diagram.moves) {
    // A move and its reverse share one line, unless the plan takes either.
    const bool is_shared =
        diagram.moves.contains({to, from}) && !is_in_plan(from, to) && !is_in_plan(to, from);
    if (is_shared && to < from) continue;
    dot += fmt::format("  s{} -> s{}{};\n", from, to,
                       is_in_plan(from, to)
                           ? fmt::format(" [color=\"{}\", penwidth=2.5, weight=10]", kPath)
                       : is_shared ? " [dir=both]"
                                   : "");
  }
  return dot + "}\n";
}

}  // namespace decant::draw
