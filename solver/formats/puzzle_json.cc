#include "formats/puzzle_json.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/fractions.h"
#include "base/moves.h"
#include "base/names.h"
#include "fmt/format.h"
#include "model/model.h"

namespace decant {
namespace {

// The values of a puzzle's keys. Null where a key was left out.
class PuzzleValues {
 public:
  explicit PuzzleValues(const Json& object) {
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
      const auto* key = std::ranges::find(kPuzzleKeys, Lower(Trim(name)));
      if (key != kPuzzleKeys.end() && !value.is_null())
        values_.at(key - kPuzzleKeys.begin()) = &value;
    }
  }

  const Json* operator[](std::string_view key) const {
    return values_.at(std::ranges::find(kPuzzleKeys, key) - kPuzzleKeys.begin());
  }

 private:
  std::array<const Json*, kPuzzleKeys.size()> values_{};
};

bool IsSameKey(std::string_view one, std::string_view other) {
  one = Trim(one);
  other = Trim(other);
  return one.size() == other.size() &&
         absl::EqualsIgnoreCase({one.data(), one.size()}, {other.data(), other.size()});
}

// Replaces each "/" that separates amounts by a comma, so that any which remains makes a fraction.
// "1/2" could be either, and is taken for two amounts only if `prefers_list`.
std::string SlashesAsCommas(const std::string& text, bool prefers_list) {
  if (text.find('/') == text.npos) return text;
  std::string result;
  const std::vector<std::string> alternatives = absl::StrSplit(text, '|');
  for (std::string part : alternatives) {
    const std::string_view list = std::string_view(part).substr(part.find(':') + 1);
    if (IsSeparatedBySlashes(list) && (prefers_list || !IsOneFraction(list)))
      std::ranges::replace(part, '/', ',');
    result += part + '|';
  }
  result.pop_back();
  return result;
}

// Whether it is worth a closer look. Most puzzles in bulk input are not.
bool MayHoldFraction(const Json* value) {
  const auto is_suspect = [](const Json& item) {
    if (!item.is_string()) return !item.is_number_integer();
    return std::ranges::any_of(item.get_ref<const std::string&>(), [](unsigned char byte) {
      return byte == '/' || byte == '.' || byte > 127;
    });
  };
  return value != nullptr &&
         (value->is_array() ? std::ranges::any_of(*value, is_suspect) : is_suspect(*value));
}

std::string AsTyped(const Json& value, bool prefers_list) {
  if (value.is_string()) return SlashesAsCommas(value.get<std::string>(), prefers_list);
  std::string text;
  for (const Json& item : value) {
    std::string amount = item.is_string() ? item.get<std::string>() : Dump(item);
    if (item.is_number() && amount.ends_with(".0")) amount.resize(amount.size() - 2);
    text += (text.empty() ? "" : ",") + amount;
  }
  return text;
}

void CheckForFractions(const PuzzleValues& values, bool prefers_lists) {
  constexpr auto kKeysWithAmounts =
      std::to_array<std::string_view>({"capacities", "start", "goal", "forbid"});
  if (std::ranges::none_of(kKeysWithAmounts,
                           [&](std::string_view key) { return MayHoldFraction(values[key]); }))
    return;
  std::vector<TypedAmounts> parts;
  for (const std::string_view key : kKeysWithAmounts) {
    const Json* value = values[key];
    if (value == nullptr) continue;
    if (key == "forbid") {
      for (const Json& state : *value) parts.push_back({key, AsTyped(state, prefers_lists)});
    } else {
      parts.push_back({key, AsTyped(*value, prefers_lists)});
    }
  }
  RefuseFractions(parts);
}

std::vector<int64_t> AmountsOf(const Json& value, std::string_view what, bool prefers_list) {
  if (value.is_string()) return ParseAmounts(AsTyped(value, prefers_list), what);
  if (!value.is_array())
    throw BadInput(fmt::format("{}: {:.80} is not a list of amounts", what, Dump(value)));
  std::vector<int64_t> amounts;
  for (const Json& amount : value) amounts.push_back(WholeNumberOf(amount, what));
  return amounts;
}

std::vector<int64_t> CapacitiesOf(const Json& value) {
  if (value.is_string()) return ParseCapacities(StringOf(value, "capacities"));
  if (!value.is_array()) return AmountsOf(value, "capacities", /*prefers_list=*/true);
  std::vector<int64_t> capacities;
  for (const Json& size : value) {
    const bool is_vessel = size.is_string() && IsInfinite(StringOf(size, "capacities"));
    capacities.push_back(is_vessel ? kInfinite : WholeNumberOf(size, "capacities"));
  }
  return capacities;
}

// The text of a goal or a forbidden state, which may also be given as a number or a list.
std::string PatternOf(const Json& value, std::string_view what, bool prefers_list) {
  if (IsNumber(value)) return std::to_string(WholeNumberOf(value, what));
  if (value.is_array()) return FormatState(AmountsOf(value, what, prefers_list));
  return SlashesAsCommas(StringOf(value, what), prefers_list);
}

MoveKinds MoveKindsOf(const Json& value) {
  if (!value.is_array()) return ParseMoveKinds(StringOf(value, "moves"));
  std::string words;
  for (const Json& word : value) words += StringOf(word, "moves") + ",";
  return ParseMoveKinds(words);
}

// "pour:A:B=3", "fill=4/unit" or "empty=1+4/l". The rules check its jugs, and the numbers' range.
MovePrice ParseMovePrice(const std::string& text) {
  const auto refusal = [&] {
    return BadInput(fmt::format(
        "cost: {} is not a price such as fill=3, fill:A=4/unit or pour=1+4/unit", Quote(text)));
  };
  const std::vector<std::string> sides = absl::StrSplit(text, '=');
  if (sides.size() != 2) throw refusal();
  ParseChoice(sides[0].substr(0, sides[0].find(':')), kMoveKindNames, "cost");
  std::optional<int64_t> per_move;
  std::optional<int64_t> per_unit;
  for (const std::string& term : std::vector<std::string>(absl::StrSplit(sides[1], '+'))) {
    const size_t slash = term.find('/');
    const std::string unit = slash == term.npos ? "unit" : Lower(Trim(term.substr(slash + 1)));
    std::optional<int64_t>& price = slash == term.npos ? per_move : per_unit;
    if (price || (unit != "unit" && unit != "l") || Trim(term.substr(0, slash)).empty())
      throw refusal();
    price = ParseNumber(term.substr(0, slash), "cost");
  }
  return {std::string(Trim(sides[0])), per_move.value_or(0), per_unit.value_or(0)};
}

// A list that has only a fixed price for each kind of move, at most once, needs no entries.
Prices PricesOf(std::vector<MovePrice> entries) {
  std::array<std::optional<int64_t>, kMoveKindNames.size()> by_kind;
  for (const MovePrice& entry : entries) {
    const size_t kind =
        std::ranges::find(kMoveKindNames, Lower(entry.moves)) - kMoveKindNames.begin();
    if (kind == by_kind.size() || by_kind.at(kind) || entry.per_unit != 0)
      return {.entries = std::move(entries)};
    by_kind.at(kind) = entry.per_move;
  }
  return {by_kind[0].value_or(1), by_kind[1].value_or(1), by_kind[2].value_or(1)};
}

}  // namespace

void RequireObject(const Json& object) {
  if (!object.is_object()) throw BadInput(fmt::format("{:.80} is not a JSON object", Dump(object)));
  const auto& items = object.get_ref<const Json::object_t&>();
  for (auto item = items.begin(); item != items.end(); ++item) {
    for (auto earlier = items.begin(); earlier != item; ++earlier) {
      if (IsSameKey(earlier->first, item->first))
        throw BadInput(fmt::format("the key {} is given twice", Quote(item->first)));
    }
  }
}

const Json* FindKey(const Json& object, std::string_view key) {
  if (!object.is_object()) return nullptr;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (IsSameKey(name, key)) return &value;
  }
  return nullptr;
}

Puzzle PuzzleFromJson(const Json& object) {
  const PuzzleValues values(object);
  const Json* capacities = values["capacities"];
  const bool prefers_lists = capacities != nullptr && capacities->is_string() &&
                             IsSeparatedBySlashes(StringOf(*capacities, "capacities"));
  CheckForFractions(values, prefers_lists);
  Puzzle puzzle;
  if (capacities != nullptr) puzzle.capacities = CapacitiesOf(*capacities);
  if (const Json* moves = values["moves"]) puzzle.moves = MoveKindsOf(*moves);
  if (const Json* start = values["start"]) puzzle.start = AmountsOf(*start, "start", prefers_lists);
  if (const Json* goal = values["goal"]) puzzle.goal = PatternOf(*goal, "goal", prefers_lists);
  if (const Json* most = values["max_moves"]) puzzle.max_moves = WholeNumberOf(*most, "max_moves");
  if (const Json* cost = values["cost"]) SetCost(StringOf(*cost, "cost"), puzzle);
  // A loop over a lone string visits it once.
  if (const Json* forbid = values["forbid"]) {
    if (!forbid->is_array()) StringOf(*forbid, "forbid");
    for (const Json& state : *forbid)
      puzzle.forbid.push_back(PatternOf(state, "forbid", prefers_lists));
  }
  if (const Json* deny = values["deny"]) {
    if (!deny->is_array()) StringOf(*deny, "deny");
    for (const Json& rule : *deny) puzzle.deny.push_back(StringOf(rule, "deny"));
  }
  return puzzle;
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
  if (const std::string cost = SpellCost(puzzle.cost, puzzle.prices); cost != "moves")
    object["cost"] = cost;
  if (!puzzle.deny.empty()) object["deny"] = puzzle.deny;
  return object;
}

void SetCost(std::string_view text, Puzzle& puzzle) {
  puzzle.prices.reset();
  if (text.find('=') == std::string_view::npos) {
    puzzle.cost = ParseName<Cost>(text, "cost");
    return;
  }
  std::vector<MovePrice> entries;
  for (const auto item : absl::StrSplit(absl::string_view(text.data(), text.size()), ','))
    entries.push_back(ParseMovePrice(std::string(item)));
  puzzle.cost = Cost::kMoves;
  puzzle.prices = PricesOf(std::move(entries));
}

std::vector<std::string> IdlePricesOf(const Puzzle& puzzle) {
  if (!puzzle.prices) return {};
  try {
    return IdlePrices(*puzzle.prices, MakeModel(puzzle, GoalUse::kIgnored).moves);
  } catch (const Failure&) {
    return {};  // Whoever answers the puzzle says what is wrong with it.
  }
}

bool IsTitle(std::string_view line) {
  line = Trim(line);
  if (line.starts_with('#') || line.starts_with("//")) return true;
  return !line.empty() && (line[0] < '0' || line[0] > '9') &&
         line.find_first_of("{}[]\"") == std::string_view::npos;
}

}  // namespace decant
