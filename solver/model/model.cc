#include "model/model.h"

#include <algorithm>
#include <bit>
#include <set>

#include "fmt/format.h"
#include "base/failure.h"
#include "base/text.h"

namespace decant {
namespace {

void CheckCapacities(const Model& model) {
  if (model.capacities.empty() || model.capacities.size() > kMaxJugs) {
    throw BadInput(fmt::format("capacities: {} jugs were given; a puzzle has 1 to {}",
                               model.capacities.size(), kMaxJugs));
  }
  for (const int64_t capacity : model.capacities) {
    if (capacity < 0 || capacity > kMaxCapacity) {
      throw BadInput(
          fmt::format("capacities: {} is out of range (0 to {})", capacity, kMaxCapacity));
    }
  }
  if (model.StateBits() > kMaxStateBits) {
    throw BadInput(fmt::format("capacities: {} take {} bits together; the most is {}",
                               FormatState(model.capacities), model.StateBits(), kMaxStateBits));
  }
}

void CheckLength(const std::vector<int64_t>& amounts, std::string_view what, const Model& model) {
  if (amounts.size() == model.capacities.size()) return;
  throw BadInput(fmt::format("{}: {} has {}, but the puzzle has {}", what,
                             Quote(FormatState(amounts)), Plural(amounts.size(), "amount"),
                             Plural(model.jugs(), "jug")));
}

State MakeStart(const Puzzle& puzzle, const Model& model) {
  State start(model.jugs());
  if (puzzle.start) {
    start = *puzzle.start;
  } else if (!puzzle.moves.fill) {
    if (model.vessels != 0) throw BadInput("start: a puzzle with inf and no fill needs one");
    const auto largest = std::ranges::max_element(model.capacities);
    start[largest - model.capacities.begin()] = *largest;
  }
  CheckLength(start, "start", model);
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (start[jug] < 0 || start[jug] > model.capacities[jug]) {
      throw BadInput(fmt::format("start: {} does not fit in jug {}, whose capacity is {}",
                                 start[jug], JugName(jug), model.capacities[jug]));
    }
  }
  return start;
}

Pattern ParseForbidden(const std::string& text, const Model& model) {
  Pattern pattern = ParsePattern(text, "forbid");
  CheckLength(pattern, "forbid", model);
  if (Matches(pattern, model.start)) {
    throw BadInput(fmt::format("forbid: {} forbids the start, {}", FormatState(pattern),
                               FormatState(model.start)));
  }
  return pattern;
}

}  // namespace

int Model::StateBits() const {
  int bits = 0;
  for (const int64_t capacity : capacities) {
    bits += static_cast<int>(std::bit_width(static_cast<uint64_t>(capacity)));
  }
  return bits;
}

Model MakeModel(const Puzzle& puzzle, GoalUse goal_use) {
  Model model;
  model.capacities = puzzle.capacities;
  std::ranges::replace(model.capacities, kInfinite, kMaxCapacity);
  CheckCapacities(model);
  model.moves = MoveSet(model.jugs(), puzzle.moves);
  for (const std::string& rule : puzzle.deny) model.moves.Deny(rule);
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (puzzle.capacities[jug] != kInfinite) continue;
    model.vessels |= Only(jug);
    model.moves.Deny(Flow{kOutside, jug});
  }
  model.pricing = Pricing(puzzle.cost, puzzle.prices);
  model.start = MakeStart(puzzle, model);
  if (goal_use == GoalUse::kNeeded && !puzzle.goal && puzzle.moves.fill) {
    throw BadInput("goal: a puzzle with fill needs one, such as any:4 or 4,0");
  }
  const Goal goal = ParseGoal(puzzle.goal.value_or("split:2"), model.StartingWater());
  if (const auto* exact = goal.As<PatternGoal>()) CheckLength(exact->pattern, "goal", model);
  if (goal_use == GoalUse::kNeeded) model.goal = goal;
  for (const std::string& text : puzzle.forbid) model.forbid.push_back(ParseForbidden(text, model));
  model.max_moves = puzzle.max_moves.value_or(kUnbounded);
  if (model.max_moves < 0)
    throw BadInput(fmt::format("max-moves: {} is negative", model.max_moves));
  return model;
}

Model MakeModelWithAnyGoal(const Puzzle& puzzle) {
  return MakeModel(puzzle,
                   puzzle.goal || !puzzle.moves.fill ? GoalUse::kNeeded : GoalUse::kIgnored);
}

bool NamesAmount(const Model& model, int64_t amount) {
  return std::ranges::any_of(model.goal.Clauses(model.jugs()), [&](const Clause& clause) {
    return std::ranges::count(clause, amount, &Sum::amount) > 0;
  });
}

std::string CanonicalName(const Model& model) {
  const MoveKinds& kinds = model.moves.kinds();
  std::string name =
      fmt::format("{} moves={}{}{} start={} goal={} cost={}", FormatState(model.capacities),
                  kinds.pour ? "p" : "", kinds.fill ? "f" : "", kinds.empty ? "e" : "",
                  FormatState(model.start), model.goal.Name(), model.pricing.Name());
  for (const std::string& rule : model.moves.Denied()) name += " deny=" + rule;
  for (const Pattern& pattern : std::set(model.forbid.begin(), model.forbid.end())) {
    name += " forbid=" + FormatState(pattern);
  }
  if (model.max_moves != kUnbounded) name += fmt::format(" max-moves={}", model.max_moves);
  return name;
}

}  // namespace decant
