#include "model/model.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "fmt/format.h"
#include "runtime/failure.h"
#include "text/names.h"
#include "text/text.h"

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
  } else if (!model.moves.fill) {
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

Goal ParseGoal(const std::string& text, const Model& model) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos) {
    const Pattern pattern = ParsePattern(text, "goal");
    if (pattern.size() == 1 && pattern[0] != kAnyAmount) {
      return {.kind = Goal::Kind::kSomeJugs, .amount = pattern[0], .jugs = 1};
    }
    CheckLength(pattern, "goal", model);
    return {.kind = Goal::Kind::kPattern, .pattern = pattern};
  }
  const std::string form = Lower(Trim(text.substr(0, colon)));
  const std::vector<int64_t> numbers = form == "any" || form == "total" || form == "split"
                                           ? ParseAmounts(text.substr(colon + 1), "goal")
                                           : std::vector<int64_t>();
  if (numbers.size() != 1) {
    throw BadInput(fmt::format("goal: {} is not a state, any:N, total:N or split:K", Quote(text)));
  }
  const int64_t number = numbers[0];
  if (form == "any") return {.kind = Goal::Kind::kSomeJugs, .amount = number, .jugs = 1};
  if (form == "total") return {.kind = Goal::Kind::kTotal, .amount = number};
  if (number == 0) throw BadInput("goal: split:0 asks for no parts; split into 1 or more");
  const int64_t water = model.StartingWater();
  if (water % number != 0) return {.kind = Goal::Kind::kNever, .amount = water, .jugs = number};
  return {.kind = Goal::Kind::kSomeJugs, .amount = water / number, .jugs = number};
}

Pattern ParseForbidden(const std::string& text, const Model& model) {
  Pattern pattern = ParsePattern(text, "forbid");
  CheckLength(pattern, "forbid", model);
  if (std::ranges::equal(pattern, model.start, [](int64_t wanted, int64_t held) {
        return wanted == kAnyAmount || wanted == held;
      })) {
    throw BadInput(fmt::format("forbid: {} forbids the start, {}", FormatState(pattern),
                               FormatState(model.start)));
  }
  return pattern;
}

std::string GoalName(const Goal& goal) {
  switch (goal.kind) {
    case Goal::Kind::kPattern:
      return FormatState(goal.pattern);
    case Goal::Kind::kSomeJugs:
      return fmt::format("{}x{}", goal.jugs, goal.amount);
    case Goal::Kind::kTotal:
      return fmt::format("total:{}", goal.amount);
    case Goal::Kind::kNever:
      break;
  }
  return "never";
}

}  // namespace

bool Goal::IsOneState() const {
  return kind == Kind::kPattern && std::ranges::count(pattern, kAnyAmount) == 0;
}

int64_t Model::StartingWater() const {
  return std::accumulate(start.begin(), start.end(), int64_t{0});
}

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
  model.moves = puzzle.moves;
  model.cost = puzzle.cost;
  CheckCapacities(model);
  model.start = MakeStart(puzzle, model);
  if (goal_use == GoalUse::kNeeded && !puzzle.goal && puzzle.moves.fill) {
    throw BadInput("goal: a puzzle with fill needs one, such as any:4 or 4,0");
  }
  const Goal goal = ParseGoal(puzzle.goal.value_or("split:2"), model);
  if (goal_use == GoalUse::kNeeded) model.goal = goal;
  for (const std::string& text : puzzle.forbid) model.forbid.push_back(ParseForbidden(text, model));
  model.max_moves = puzzle.max_moves.value_or(kUnbounded);
  if (model.max_moves < 0)
    throw BadInput(fmt::format("max-moves: {} is negative", model.max_moves));
  return model;
}

std::string CanonicalName(const Model& model) {
  std::string name = fmt::format(
      "{} moves={}{}{} start={} goal={} cost={}", FormatState(model.capacities),
      model.moves.pour ? "p" : "", model.moves.fill ? "f" : "", model.moves.empty ? "e" : "",
      FormatState(model.start), GoalName(model.goal), NameOf(model.cost));
  for (const Pattern& pattern : std::set(model.forbid.begin(), model.forbid.end())) {
    name += " forbid=" + FormatState(pattern);
  }
  if (model.max_moves != kUnbounded) name += fmt::format(" max-moves={}", model.max_moves);
  return name;
}

Move MoveBetween(std::span<const int64_t> before, std::span<const int64_t> after) {
  Move move;
  for (size_t jug = 0; jug < before.size(); ++jug) {
    if (after[jug] == before[jug]) continue;
    (after[jug] < before[jug] ? move.from : move.to) = static_cast<int>(jug);
    move.amount = std::abs(after[jug] - before[jug]);
  }
  return move;
}

std::vector<State> StatesOf(State start, const std::vector<Move>& moves) {
  std::vector<State> states{start};
  for (const Move& move : moves) {
    Apply(move, start);
    states.push_back(start);
  }
  return states;
}

}  // namespace decant
