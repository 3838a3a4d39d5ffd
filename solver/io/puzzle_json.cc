#include "io/puzzle_json.h"

#include <algorithm>

#include "base/failure.h"
#include "base/names.h"
#include "fmt/format.h"
#include "rules/cost.h"

namespace decant {
namespace {

std::vector<int64_t> AmountsOf(const Json& value, std::string_view what) {
  if (value.is_string()) return ParseAmounts(StringOf(value, what), what);
  if (!value.is_array())
    throw BadInput(fmt::format("{}: {:.80} is not a list of amounts", what, Dump(value)));
  std::vector<int64_t> amounts;
  for (const Json& amount : value) amounts.push_back(WholeNumberOf(amount, what));
  return amounts;
}

std::vector<int64_t> CapacitiesOf(const Json& value) {
  if (value.is_string()) return ParseCapacities(StringOf(value, "capacities"));
  if (!value.is_array()) return AmountsOf(value, "capacities");
  std::vector<int64_t> capacities;
  for (const Json& size : value) {
    const bool is_vessel = size.is_string() && IsInfinite(StringOf(size, "capacities"));
    capacities.push_back(is_vessel ? kInfinite : WholeNumberOf(size, "capacities"));
  }
  return capacities;
}

// The text of a goal or a forbidden state, which may also be given as a number or a list.
std::string PatternOf(const Json& value, std::string_view what) {
  if (value.is_number()) return std::to_string(WholeNumberOf(value, what));
  return value.is_array() ? FormatState(AmountsOf(value, what)) : StringOf(value, what);
}

MoveKinds MoveKindsOf(const Json& value) {
  if (!value.is_array()) return ParseMoveKinds(StringOf(value, "moves"));
  std::string words;
  for (const Json& word : value) words += StringOf(word, "moves") + ",";
  return ParseMoveKinds(words);
}

std::vector<std::string> ForbiddenOf(const Json& value) {
  if (!value.is_array()) return {StringOf(value, "forbid")};
  std::vector<std::string> patterns;
  for (const Json& pattern : value) patterns.push_back(PatternOf(pattern, "forbid"));
  return patterns;
}

std::vector<std::string> DeniedOf(const Json& value) {
  if (!value.is_array()) return {StringOf(value, "deny")};
  std::vector<std::string> rules;
  for (const Json& rule : value) rules.push_back(StringOf(rule, "deny"));
  return rules;
}

enum class Key {
  kCapacities,
  kMoves,
  kStart,
  kGoal,
  kForbid,
  kMaxMoves,
  kCost,
  kDeny,
  kId,
  kAsk,
  kOptimal,
  kByLength,
  kSummary,
  kLimit,
  kAnswer,
  kExpect,
  kAnswerFormat,
  kAllowIdle,
  kScore,
  kStrict,
  kFamily,

  kKey
};

constexpr auto kKeys = std::to_array<std::string_view>(
    {"capacities", "moves",  "start",  "goal",   "forbid",        "max_moves",
     "cost",       "deny",   "id",     "ask",    "optimal",       "by_length",
     "summary",    "limit",  "answer", "expect", "answer_format", "allow_idle",
     "score",      "strict", "family", "key"});

void ReadKey(Key key, const Json& value, Request& request) {
  Puzzle& puzzle = request.puzzle;
  const std::string_view name = kKeys.at(static_cast<size_t>(key));
  // clang-format off
  switch (key) {
    case Key::kCapacities: puzzle.capacities = CapacitiesOf(value); break;
    case Key::kMoves:      puzzle.moves = MoveKindsOf(value); break;
    case Key::kStart:      puzzle.start = AmountsOf(value, name); break;
    case Key::kGoal:       puzzle.goal = PatternOf(value, name); break;
    case Key::kForbid:     puzzle.forbid = ForbiddenOf(value); break;
    case Key::kMaxMoves:   puzzle.max_moves = WholeNumberOf(value, name); break;
    case Key::kCost:       ParseCost(StringOf(value, name), puzzle); break;
    case Key::kDeny:       puzzle.deny = DeniedOf(value); break;
    case Key::kAsk:        request.ask = StringOf(value, name); break;
    case Key::kOptimal:    request.optimal = BooleanOf(value, name); break;
    case Key::kByLength:   request.by_length = BooleanOf(value, name); break;
    case Key::kSummary:    request.summary = BooleanOf(value, name); break;
    case Key::kLimit:      request.limit = WholeNumberOf(value, name); break;
    case Key::kAnswer:     request.answer = value.is_string() ? StringOf(value, name) : Dump(value); break;
    case Key::kExpect:     request.expect = ParseName<Expect>(StringOf(value, name), name); break;
    case Key::kAllowIdle:  request.allow_idle = BooleanOf(value, name); break;
    case Key::kScore:      request.score = BooleanOf(value, name); break;
    case Key::kStrict:     request.strict = BooleanOf(value, name); break;
    case Key::kAnswerFormat:
      request.answer_format = ParseName<AnswerFormat>(StringOf(value, name), name);
      break;
    case Key::kId: case Key::kFamily: case Key::kKey: break;
  }
  // clang-format on
}

}  // namespace

Request RequestFromJson(const Json& object) {
  if (!object.is_object()) throw BadInput(fmt::format("{:.80} is not a JSON object", Dump(object)));
  Request request;
  uint32_t seen = 0;
  for (const auto& [name, value] : object.items()) {
    const size_t key = ParseChoice(name, kKeys, "key");
    if (((seen >> key) & 1) != 0)
      throw BadInput(fmt::format("the key {} is given twice", Quote(name)));
    seen |= 1U << key;
    if (!value.is_null()) ReadKey(static_cast<Key>(key), value, request);
  }
  if (request.puzzle.capacities.empty()) throw BadInput("capacities: none were given");
  return request;
}

Json PuzzleToJson(const Puzzle& puzzle) {
  Json object = {{"capacities", puzzle.capacities}};
  for (Json& size : object["capacities"]) {
    if (size == kInfinite) size = "inf";
  }
  if (!puzzle.moves.pour || puzzle.moves.fill || puzzle.moves.empty) {
    Json& moves = object["moves"] = Json::array();
    if (puzzle.moves.pour) moves.push_back("pour");
    if (puzzle.moves.fill) moves.push_back("fill");
    if (puzzle.moves.empty) moves.push_back("empty");
  }
  if (puzzle.start) object["start"] = *puzzle.start;
  if (puzzle.goal) object["goal"] = *puzzle.goal;
  if (!puzzle.forbid.empty()) object["forbid"] = puzzle.forbid;
  if (puzzle.max_moves) object["max_moves"] = *puzzle.max_moves;
  if (const Pricing pricing(puzzle.cost, puzzle.prices); !pricing.IsMoves())
    object["cost"] = pricing.Name();
  if (!puzzle.deny.empty()) object["deny"] = puzzle.deny;
  return object;
}

bool IsTitle(std::string_view line) {
  line = Trim(line);
  if (line.starts_with('#') || line.starts_with("//")) return true;
  return !line.empty() && (line[0] < '0' || line[0] > '9') &&
         line.find_first_of("{}[]\"") == std::string_view::npos;
}

}  // namespace decant
