#include "absl/strings/str_split.h"
#include "api/engine.h"
#include "base/text.h"
#include "decant/formats.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "model/model.h"

namespace decant {
namespace {

std::string InWords(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(std::span(items).first(items.size() - 1), ", "),
                     items.back());
}

std::string Litres(int64_t amount) { return Plural(amount, "litre"); }

std::string HoldingsOf(const Pattern& pattern) {
  std::vector<std::string> parts;
  for (size_t jug = 0; jug < pattern.size(); ++jug) {
    if (pattern[jug] != kAnyAmount)
      parts.push_back(
          fmt::format("{} holds {}", JugName(static_cast<int>(jug)), Litres(pattern[jug])));
  }
  return parts.empty() ? "the jugs hold any amounts" : InWords(parts);
}

// Only a split that leaves a remainder has no goal by now.
std::string GoalInWords(const NoGoal& /*goal*/, const std::string& typed) {
  return fmt::format("the water is shared equally among {} jugs",
                     ParseNumber(typed.substr(typed.find(':') + 1), "goal"));
}
std::string GoalInWords(const PatternGoal& goal, const std::string& /*typed*/) {
  return HoldingsOf(goal.pattern);
}
std::string GoalInWords(const TotalGoal& goal, const std::string& /*typed*/) {
  return fmt::format("the jugs hold exactly {} together", Litres(goal.amount));
}
std::string GoalInWords(const AmountsGoal& goal, const std::string& /*typed*/) {
  std::vector<std::string> parts;
  for (const auto& [amount, jugs] : goal.needs) {
    parts.push_back(fmt::format("{} exactly {}",
                                jugs > 1        ? fmt::format("{} jugs each hold", jugs)
                                : parts.empty() ? "some jug holds"
                                                : "another holds",
                                Litres(amount)));
  }
  return InWords(parts);
}

// Each alternative is worded as it was typed, so that the prompt does not give away which of them
// can be met.
std::string TaskInWords(const Puzzle& puzzle, const Model& model, const std::string& cost) {
  const std::vector<std::string> typed = absl::StrSplit(puzzle.goal.value_or("split:2"), '|');
  std::vector<std::string> goals;
  for (const std::string& text : typed) {
    const Goal parsed = ParseGoal(text, model.StartingWater());
    goals.push_back(std::visit([&](const auto& goal) { return GoalInWords(goal, text); },
                               parsed.alternatives().front()));
  }
  if (goals.size() == 1) return fmt::format("Reach a state in which {}, {}.\n", goals[0], cost);
  return fmt::format("Reach a state in which at least one of these is true, {}:\n- {}\n", cost,
                     fmt::join(goals, "\n- "));
}

std::string FlowInWords(Flow flow) {
  if (flow.kind() == MoveKind::kPour)
    return fmt::format("pour {} into {}", JugName(flow.from), JugName(flow.to));
  return fmt::format("{} {}", WordFor({flow.from, flow.to}), JugName(std::max(flow.from, flow.to)));
}

std::string RulesInWords(const Model& model) {
  const MoveKinds& kinds = model.moves.kinds();
  std::string text = "The only moves are these:\n";
  if (kinds.pour)
    text += "- pour one jug into another, until the first is empty or the second is full\n";
  if (kinds.fill) text += "- fill a jug to the top from a tap\n";
  if (kinds.empty) text += "- empty a jug completely down a drain\n";
  text += "Every move must shift some water.\n";
  ForEachJug(kinds.pour ? model.vessels : 0, [&](int jug) {
    text += fmt::format("{0} is never full, so a pour into {0} always empties the other jug.\n",
                        JugName(jug));
  });
  MoveSet(model.jugs(), kinds).ForEach([&](Flow flow) {
    if (!model.moves.Allows(flow)) text += fmt::format("You may not {}.\n", FlowInWords(flow));
  });
  for (const Pattern& pattern : model.forbid)
    text += fmt::format("It must never happen that {}.\n", HoldingsOf(pattern));
  if (model.max_moves != kUnbounded)
    text += fmt::format("You may make at most {}.\n", Plural(model.max_moves, "move"));
  return text;
}

std::string RateInWords(const Rate& rate) {
  if (rate.per_unit == 0) return std::to_string(rate.per_move);
  return fmt::format("{}{} for each litre that it shifts",
                     rate.per_move == 0 ? "" : fmt::format("{} plus ", rate.per_move),
                     rate.per_unit);
}

std::string CostInWords(const PriceList& list) {
  const std::optional<Cost> measure = list.Abbreviation();
  if (measure == Cost::kMoves) return "with as few moves as possible";
  if (measure == Cost::kPoured) return "pouring as little water between jugs as possible";
  if (measure == Cost::kDrawn) return "drawing as little water from the tap as possible";
  if (measure == Cost::kMoved) return "shifting as little water as possible over all moves";
  std::vector<std::string> exceptions;
  for (const auto& [flow, rate] : list.exceptions)
    exceptions.push_back(fmt::format("to {} costs {}", FlowInWords(flow), RateInWords(rate)));
  const auto& [pour, fill, empty] = list.usual;
  return fmt::format(
      "as cheaply as possible, where a pour costs {}, a fill {} and an emptying {}{}{}",
      RateInWords(pour), RateInWords(fill), RateInWords(empty),
      exceptions.empty() ? "" : ", except that ", InWords(exceptions));
}

}  // namespace

TextResult Prompt(const Puzzle& puzzle) {
  TextResult result;
  Guard({}, result, [&](Budget& /*budget*/) {
    const Model model = MakeModel(puzzle);
    std::vector<std::string> jugs;
    for (int jug = 0; jug < model.jugs(); ++jug) {
      jugs.push_back(fmt::format(
          "{} ({})", JugName(jug),
          (model.vessels & Only(jug)) != 0 ? "unlimited" : Litres(model.capacities[jug])));
    }
    result.text = fmt::format(
        "You have {} with no marks: {}. At the start, {}.\n{}{}"
        "Give your final answer between <answer> and </answer>, one move to a line, in the form "
        "{}. If it cannot be done, answer \"impossible\".\n",
        Plural(model.jugs(), "jug"), InWords(jugs),
        model.StartingWater() == 0 ? "all are empty" : HoldingsOf(model.start), RulesInWords(model),
        TaskInWords(puzzle, model, CostInWords(model.pricing.ListFor(model.moves))),
        puzzle.moves.fill || puzzle.moves.empty ? R"("fill A", "pour A B" or "empty B")"
                                                : R"("pour A B")");
    result.status = Status::kSolved;
  });
  return result;
}

}  // namespace decant
