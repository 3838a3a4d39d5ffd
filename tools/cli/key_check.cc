#include "cli/key_check.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>

#include "base/failure.h"
#include "fmt/format.h"
#include "formats/puzzle_json.h"

namespace decant::cli {
namespace {

// These may differ between two right answers.
constexpr auto kFreeFields = std::to_array<std::string_view>(
    {"id", "message", "stats", "moves", "optimal", "farthest", "example"});

std::string PlainValue(const Json& value) {
  std::string text = value.is_string() ? Lower(Trim(value.get<std::string>())) : Dump(value);
  if (value.is_number() && text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

// The entries of a table such as by_length may come in any order.
bool IsSameValue(const Json& known, const Json& found) {
  if (!known.is_object() || !found.is_object()) return PlainValue(known) == PlainValue(found);
  for (const auto& [name, value] : known.items()) {
    if (!found.contains(name) || PlainValue(value) != PlainValue(found[name])) return false;
  }
  return known.size() == found.size();
}

bool IsBetweenBounds(const Json& known_cost, const Json& result) {
  const int64_t cost = ParseNumber(PlainValue(known_cost), "key: cost");
  return result.value("lower_bound", int64_t{0}) <= cost && cost <= result["cost"].get<int64_t>();
}

KeyCheck CheckKeyAgainstFields(const Json& key, const Json& result) {
  if (!key.is_object())
    throw BadInput(fmt::format(R"(key: {:.80} is not an object such as {{"cost":7}})", Dump(key)));
  const bool is_unsolvable = result.value("status", "") == "unsolvable";
  const bool is_unproved = !result.value("optimal", true) && result.contains("cost");
  const bool is_estimate = !result.value("exact", true);
  KeyCheck check;
  for (const auto& [typed, known] : key.items()) {
    const std::string field = Lower(Trim(typed));
    // Several proofs may hold of one puzzle, and "states" is a plan unless it is a number.
    const bool is_free = std::ranges::count(kFreeFields, field) > 0 || field == "reason" ||
                         (field == "states" && known.is_array()) ||
                         (field == "length" && is_unproved);
    if (is_free || known.is_null()) continue;
    std::string found;
    if (is_unsolvable && (field == "cost" || field == "length")) {
      found = "there is no solution";
    } else if (!result.contains(field) || (is_estimate && field != "status")) {
      check.unchecked.push_back(typed);
      continue;
    } else if (field == "cost" && is_unproved ? !IsBetweenBounds(known, result)
                                              : !IsSameValue(known, result[field])) {
      found = fmt::format("{} is {:.80}", field, PlainValue(result[field]));
    }
    ++check.checked;
    if (found.empty()) continue;
    check.differences += fmt::format("{}{}, but the key has {} {:.80}", check.matches() ? "" : "; ",
                                     found, field, Dump(known));
  }
  return check;
}

}  // namespace

KeyCheck CheckKey(const Json& key, const ResponseJson& result) {
  // The plan is not compared, and may be long.
  std::vector<LongField> tables;
  std::ranges::copy_if(result.long_fields, std::back_inserter(tables), [&](const LongField& field) {
    return field.name != "states" && field.name != "moves" && FindKey(key, field.name) != nullptr;
  });
  if (tables.empty()) return CheckKeyAgainstFields(key, result.fields);
  return CheckKeyAgainstFields(key, Json::parse(Dump(result.fields, tables)));
}

}  // namespace decant::cli
