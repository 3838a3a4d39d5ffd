// The state graph in Graphviz's DOT, with a band of rows for each distance from the start. The
// states' places are fixed here, because Graphviz's own layout gives every long move a lane and
// never wraps a row, and so outgrows a screen.
#include <algorithm>
#include <map>
#include <set>

#include "draw/pictures.h"
#include "draw/svg.h"
#include "graph/predecessor_graph.h"

namespace decant::draw {
namespace {

// Lengths are in points, each of which a browser draws as 4/3 pixels.
constexpr double kWidestRow = 800;
constexpr double kRowPitch = 32;
constexpr double kBandGap = 8;
constexpr double kGraphFontSize = 10.5;
// More of the moves that lead no farther from the start would hide the others.
constexpr int64_t kMostMovesBack = 48;
constexpr std::string_view kMoveColour = "#8b949e";
constexpr std::string_view kBackColour = "#c4ccd4";

class Diagram {
 public:
  Diagram(const Model& model, const std::vector<State>& plan, Budget& budget) : model_(model) {
    const ExplicitGraph graph = BuildExplicitGraph(model, kMostStatesDrawn, budget);
    depths_.assign(graph.depths.begin(), graph.depths.end());
    for (size_t index = 0; index < graph.size(); ++index, budget.Check()) {
      states_.push_back(graph.StateAt(index));
      const auto step = std::ranges::find(plan, states_.back());
      steps_.push_back(step == plan.end() ? kOffPlan : step - plan.begin());
    }
    for (const ExplicitGraph::Edge& edge : graph.edges) moves_.emplace(edge.from, edge.to);
    moves_back_ = std::ranges::count_if(moves_, [&](const Link& move) { return IsBack(move); });
    size_t longest_label = 0;
    size_t widest_band = 0;
    for (size_t index = 0; index < states_.size(); ++index) {
      std::vector<size_t>& band = bands_[depths_[index]];
      band.push_back(index);
      widest_band = std::max(widest_band, band.size());
      longest_label = std::max(longest_label, FormatState(states_[index]).size());
    }
    pitch_ = static_cast<double>(longest_label) * kCharacterWidth * 0.85 + 32;
    columns_ = std::clamp<size_t>(static_cast<size_t>(kWidestRow / pitch_), 1, widest_band);
  }

  std::string Draw() const {
    return fmt::format(
        "digraph decant {{\n  layout=neato; inputscale=72; splines=true; outputorder=edgesfirst;\n"
        "  fontname=\"sans-serif\"; fontsize={0}; labelloc=t; pad=0.1;\n  label=<{1}>;\n"
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=\"sans-serif\", "
        "fontsize={0}, width=0.4, height=0.24, margin=\"0.06,0\"];\n"
        "  edge [color=\"{2}\", penwidth=0.7, arrowsize=0.5];\n{3}{4}}}\n",
        kGraphFontSize, Heading(), kMoveColour, Nodes(), Edges());
  }

 private:
  using Link = std::pair<size_t, size_t>;
  static constexpr int64_t kOffPlan = -2;

  bool IsInPlan(Link move) const { return steps_[move.first] + 1 == steps_[move.second]; }
  bool IsOnward(Link move) const { return depths_[move.second] > depths_[move.first]; }
  // The reverse of an onward move or of the plan's does not count, since it is drawn with that.
  bool IsBack(Link move) const {
    const Link reverse = {move.second, move.first};
    return !IsInPlan(move) && !IsOnward(move) &&
           !(moves_.contains(reverse) && (IsInPlan(reverse) || IsOnward(reverse)));
  }

  std::string Heading() const {
    std::string notes =
        "Each band of states is one move farther from the start, without passing a goal.";
    if (moves_back_ > kMostMovesBack)
      notes += fmt::format(" {} moves that lead no farther are not drawn.", moves_back_);
    std::string lines;
    for (const std::string& line : HeadingLines(model_, notes, Width() * 4 / 3))
      lines += line + R"(<br align="left"/>)";
    return fmt::format(
        R"(<table border="0"><tr><td>{}</td></tr><tr><td>)"
        R"(<table border="0" cellspacing="4" fixedsize="true" width="230" height="30"><tr>)"
        R"(<td bgcolor="{}">start</td><td bgcolor="{}">goal</td><td border="2" color="{}">plan</td>)"
        R"(<td border="1">other</td></tr></table></td></tr></table>)",
        lines, kWater, kGoalColour, kPath);
  }

  double Width() const { return static_cast<double>(columns_) * pitch_; }

  std::string Node(size_t index, double x, double y) const {
    std::string style;
    if (index == 0) style += fmt::format(", fillcolor=\"{}\"", kWater);
    if (MeetsGoal(model_, states_[index]))
      style += fmt::format(", fillcolor=\"{}\", peripheries=2", kGoalColour);
    if (steps_[index] != kOffPlan) style += fmt::format(", color=\"{}\", penwidth=2", kPath);
    return fmt::format("  s{} [label=\"{}\", pos=\"{:.0f},{:.0f}!\"{}];\n", index,
                       FormatState(states_[index]), x, y, style);
  }

  std::string Nodes() const {
    std::string nodes;
    double y = 0;
    for (const auto& [depth, band] : bands_) {
      for (size_t first = 0; first < band.size(); first += columns_) {
        const size_t count = std::min(columns_, band.size() - first);
        for (size_t column = 0; column < count; ++column) {
          const double place = static_cast<double>(column) - static_cast<double>(count - 1) / 2;
          nodes += Node(band[first + column], place * pitch_, y);
        }
        y -= kRowPitch;
      }
      // Moves need more height to cross a wide picture.
      y -= kBandGap * static_cast<double>(std::max<size_t>(columns_ / 2, 1));
    }
    return nodes;
  }

  // Moves that are not drawn stay in the DOT, for programs that read it. The plan comes last, so
  // that it is drawn on top.
  std::string Edges() const {
    std::string others;
    std::string plan;
    for (const Link& move : moves_) {
      const Link reverse = {move.second, move.first};
      // A move and its reverse share a line with two heads, unless the plan takes either.
      const bool is_shared = moves_.contains(reverse);
      const std::string line = fmt::format("  s{} -> s{}", move.first, move.second);
      if (IsInPlan(move)) {
        plan += fmt::format("{} [color=\"{}\", penwidth=2.5];\n", line, kPath);
      } else if (IsBack(move)) {
        if (is_shared && reverse < move) continue;
        others += fmt::format("{} [color=\"{}\"{}{}];\n", line, kBackColour,
                              is_shared ? ", dir=both" : "",
                              moves_back_ > kMostMovesBack ? ", style=invis" : "");
      } else if (is_shared && IsInPlan(reverse)) {
        others += line + ";\n";
      } else if (IsOnward(move)) {
        others += line + (is_shared ? " [dir=both];\n" : ";\n");
      }
    }
    return others + plan;
  }

  const Model& model_;
  std::vector<State> states_;
  std::vector<int64_t> depths_;
  std::vector<int64_t> steps_;  // Each state's place in the plan.
  std::set<Link> moves_;
  int64_t moves_back_ = 0;
  std::map<int64_t, std::vector<size_t>> bands_;  // The states at each depth.
  double pitch_ = 0;
  size_t columns_ = 0;
};

}  // namespace

std::string DrawGraphAsDot(const Model& model, const std::vector<State>& plan, Budget& budget) {
  return Diagram(model, plan, budget).Draw();
}

}  // namespace decant::draw
