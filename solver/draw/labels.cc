// What all the pictures say about a puzzle: the sizes of its jugs, and its rules in words.
#include <algorithm>
#include <sstream>

#include "base/text.h"
#include "draw/pictures.h"
#include "draw/svg.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "rules/traits.h"

namespace decant::draw {
namespace {

std::string GoalLabel(const NoGoal& goal) { return fmt::format("none, since {}", goal.why); }
std::string GoalLabel(const PatternGoal& goal) { return FormatState(goal.pattern); }
std::string GoalLabel(const TotalGoal& goal) {
  return fmt::format("the jugs hold {} together", goal.amount);
}
std::string GoalLabel(const AmountsGoal& goal) {
  std::vector<std::string> parts;
  for (const auto& [amount, jugs] : goal.needs) {
    parts.push_back(jugs > 1
                        ? fmt::format("{} jugs hold {} each", jugs, amount)
                        : fmt::format("{} holds {}", parts.empty() ? "a jug" : "another", amount));
  }
  return fmt::to_string(fmt::join(parts, " and "));
}

std::string FlowLabel(Flow flow) {
  if (flow.from == kOutside) return fmt::format("fill {}", JugName(flow.to));
  if (flow.to == kOutside) return fmt::format("empty {}", JugName(flow.from));
  return fmt::format("pour {} into {}", JugName(flow.from), JugName(flow.to));
}

std::string MovesLabel(const Model& model) {
  const MoveKinds& kinds = model.moves.kinds();
  std::vector<std::string> allowed;
  if (kinds.pour) allowed.emplace_back("pour");
  if (kinds.fill) allowed.emplace_back("fill");
  if (kinds.empty) allowed.emplace_back("empty");
  std::vector<std::string> denied;
  MoveSet(model.jugs(), kinds).ForEach([&](Flow flow) {
    if (!model.moves.Allows(flow)) denied.push_back(FlowLabel(flow));
  });
  return fmt::format("{}{}{}", fmt::join(allowed, ", "), denied.empty() ? "" : ", but not ",
                     fmt::join(denied, ", "));
}

std::string CostLabel(const PriceList& list) {
  const std::optional<Cost> measure = list.Abbreviation();
  if (measure == Cost::kMoves) return "the number of moves";
  if (measure == Cost::kPoured) return "water poured between jugs";
  if (measure == Cost::kDrawn) return "water drawn from the tap";
  if (measure == Cost::kMoved) return "all water moved";
  const auto& [pour, fill, empty] = list.usual;
  std::string label =
      fmt::format("{} to pour, {} to fill, {} to empty", pour.Name(), fill.Name(), empty.Name());
  for (const auto& [flow, rate] : list.exceptions)
    label += fmt::format("; {} to {}", rate.Name(), FlowLabel(flow));
  return label;
}

}  // namespace

std::vector<int64_t> DrawnSizes(const Model& model, const std::vector<State>& plan) {
  int64_t largest = std::ranges::max(model.start);
  ForEachJug(AllOf(model.jugs()) & ~model.vessels,
             [&](int jug) { largest = std::max(largest, model.capacities[jug]); });
  for (const State& state : plan) largest = std::max(largest, std::ranges::max(state));
  std::vector<int64_t> sizes = model.capacities;
  ForEachJug(model.vessels, [&](int jug) { sizes[jug] = largest + CommonUnit(model); });
  return sizes;
}

std::string CapacityLabel(const Model& model, int jug) {
  return IsVessel(model, jug) ? "inf" : std::to_string(model.capacities[jug]);
}

std::string CapacityLabels(const Model& model) {
  std::string labels = CapacityLabel(model, 0);
  for (int jug = 1; jug < model.jugs(); ++jug) labels += "," + CapacityLabel(model, jug);
  return labels;
}

std::string RulesLabel(const Model& model) {
  std::vector<std::string> goals;
  for (const Goal::Kind& kind : model.goal.alternatives())
    goals.push_back(std::visit([](const auto& goal) { return GoalLabel(goal); }, kind));
  std::string label = fmt::format("Start: {}. Goal: {}. Moves: {}. Cost: {}.",
                                  FormatState(model.start), fmt::join(goals, ", or "),
                                  MovesLabel(model), CostLabel(model.pricing.ListFor(model.moves)));
  for (const Pattern& pattern : model.forbid)
    label += fmt::format(" Forbidden: {}.", FormatState(pattern));
  if (model.max_moves != kUnbounded)
    label += fmt::format(" At most {}.", Plural(model.max_moves, "move"));
  return label;
}

std::vector<std::string> HeadingLines(const Model& model, std::string_view notes, double width) {
  constexpr double kPhoneWidth = 340;
  const auto longest = static_cast<size_t>(std::max(width, kPhoneWidth) / kCharacterWidth);
  std::vector<std::string> jugs(model.jugs());
  for (int jug = 0; jug < model.jugs(); ++jug)
    jugs[jug] = fmt::format("{}:{}", JugName(jug), CapacityLabel(model, jug));
  std::istringstream words(
      fmt::format("Jugs {}. {} {}", fmt::join(jugs, ", "), RulesLabel(model), notes));
  std::vector<std::string> lines;
  for (std::string word; words >> word;) {
    if (lines.empty() || lines.back().size() + word.size() >= longest) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  return lines;
}

}  // namespace decant::draw
