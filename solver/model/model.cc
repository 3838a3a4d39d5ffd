#include "model/model.h"

#include <algorithm>
#include <bit>
#include <set>

#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"
#include "rules/traits.h"

namespace decant {
namespace {

void CheckCapacities(const std::vector<int64_t>& capacities) {
  if (capacities.empty() || capacities.size() > kMaxJugs) {
    throw BadInput(fmt::format("capacities: {} jugs were given; a puzzle has 1 to {}",
                               capacities.size(), kMaxJugs));
  }
  for (const int64_t capacity : capacities) {
    if (capacity != kInfinite && (capacity < 0 || capacity > kMaxCapacity)) {
      throw BadInput(
          fmt::format("capacities: {} is out of range (0 to {})", capacity, kMaxCapacity));
    }
  }
}

std::string FormatCapacities(const Model& model) {
  std::string text;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    text += jug == 0 ? "" : ",";
    text += (model.vessels & Only(jug)) != 0 ? "inf" : std::to_string(model.capacities[jug]);
  }
  return text;
}

// Gives each vessel room for all the water that there can ever be, or else as much as fits in a
// packed state. The room is a multiple of the common unit, so it leaves the gcd as it is.
void MakeRoomInVessels(Model& model) {
  const auto set_room = [&](int64_t room) {
    ForEachJug(model.vessels, [&](int jug) { model.capacities[jug] = room; });
  };
  set_room(0);
  const int spare_bits = std::max(0, kMaxStateBits - model.StateBits());
  const int bits = std::min(kMostVesselBits, spare_bits / std::popcount(model.vessels));
  const int64_t unit = CommonUnit(model);
  const int64_t most = ((int64_t{1} << bits) - 1) / unit * unit;
  const int64_t water = model.StartingWater();
  int64_t largest_fill = 0;
  model.moves.ForEach([&](Flow flow) {
    if (flow.from == kOutside) largest_fill = std::max(largest_fill, model.capacities[flow.to]);
  });
  model.may_overflow = largest_fill > 0 && model.max_moves > (most - water) / largest_fill;
  // Too little room for the starting water is left for the check of the bits to refuse.
  set_room(model.may_overflow ? std::max(most, water + unit)
                              : water + (largest_fill > 0 ? model.max_moves * largest_fill : 0));
}

void CheckBits(const Model& model) {
  if (model.StateBits() <= kMaxStateBits) return;
  throw BadInput(fmt::format("capacities: {} take {} bits together; the most is {}",
                             FormatCapacities(model), model.StateBits(), kMaxStateBits));
}

// Otherwise a goal beyond a vessel's room would seem too large to hold.
void CheckGoalFitsVessels(const Model& model) {
  const int64_t room = model.capacities[std::countr_zero(model.vessels)];
  if (MostAskedOfAVessel(model) < room) return;
  throw BadInput(
      fmt::format("goal: {} is more than decant can represent in an inf vessel of "
                  "this puzzle; the most is {}",
                  MostAskedOfAVessel(model), room - 1));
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
    if ((model.vessels & Only(jug)) != 0 && (start[jug] < 0 || start[jug] > kMaxCapacity))
      throw BadInput(fmt::format("start: {} is out of range (0 to {})", start[jug], kMaxCapacity));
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
  CheckCapacities(puzzle.capacities);
  model.capacities = puzzle.capacities;
  model.moves = MoveSet(model.jugs(), puzzle.moves);
  for (const std::string& rule : puzzle.deny) model.moves.Deny(rule);
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (puzzle.capacities[jug] != kInfinite) continue;
    model.vessels |= Only(jug);
    model.moves.Deny(Flow{kOutside, jug});
  }
  model.pricing = Pricing(puzzle.cost, puzzle.prices, model.moves);
  model.start = MakeStart(puzzle, model);
  model.max_moves = puzzle.max_moves.value_or(kUnbounded);
  if (model.max_moves < 0)
    throw BadInput(fmt::format("max-moves: {} is negative", model.max_moves));
  if (model.vessels != 0) MakeRoomInVessels(model);
  CheckBits(model);
  if (goal_use == GoalUse::kNeeded && !puzzle.goal && puzzle.moves.fill) {
    throw BadInput("goal: a puzzle with fill needs one, such as any:4 or 4,0");
  }
  const Goal goal = ParseGoal(puzzle.goal.value_or("split:2"), model.StartingWater());
  for (const Goal::Kind& kind : goal.alternatives()) {
    if (const auto* exact = std::get_if<PatternGoal>(&kind))
      CheckLength(exact->pattern, "goal", model);
  }
  if (goal_use == GoalUse::kNeeded) model.goal = goal;
  if (model.may_overflow) CheckGoalFitsVessels(model);
  for (const std::string& text : puzzle.forbid) model.forbid.push_back(ParseForbidden(text, model));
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

int64_t MostAskedOfAVessel(const Model& model) {
  int64_t most = 0;
  for (const Clause& clause : model.goal.Clauses(model.jugs())) {
    for (const Sum& sum : clause) {
      if ((sum.jugs & model.vessels) != 0) most = std::max(most, sum.amount);
    }
  }
  return most;
}

std::string CanonicalName(const Model& model) {
  const MoveKinds& kinds = model.moves.kinds();
  std::string name = fmt::format(
      "{} moves={}{}{} start={} goal={} cost={}", FormatCapacities(model), kinds.pour ? "p" : "",
      kinds.fill ? "f" : "", kinds.empty ? "e" : "", FormatState(model.start), model.goal.Name(),
      model.pricing.ListFor(model.moves).Name());
  for (const std::string& rule : model.moves.Denied()) name += " deny=" + rule;
  for (const Pattern& pattern : std::set(model.forbid.begin(), model.forbid.end())) {
    name += " forbid=" + FormatState(pattern);
  }
  if (model.max_moves != kUnbounded) name += fmt::format(" max-moves={}", model.max_moves);
  return name;
}

}  // namespace decant
