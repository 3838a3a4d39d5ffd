// Results as JSON, which schema/result.schema.json describes. Released: fields are only added.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "decant/decant.h"
#include "decant/strategy.h"

namespace decant {

// The status, and the reason and message if it has them.
Json ToJson(const Outcome& outcome);
Json ToJson(const Stats& stats);
Json ToJson(const ListResult& result);
Json ToJson(const Trial& trial);
Json ToJson(const VerifyResult& result);
Json ToJson(const SurveyRow& row);  // A line for `batch`, with its key.
// These leave out what can be very long.
Json ToJson(const ExploreResult& result);
Json ToJson(const CountResult& result);
Json ToJson(const SolveResult& result);

// An array or object that is written an item at a time, in order.
struct LongField {
  std::string_view name;
  std::string_view brackets;
  size_t size;
  std::function<void(size_t, std::string&)> append;
};

// They refer to the result, and are empty unless it has an answer. At a limit, the plan is `best`.
std::vector<LongField> PlanOf(const SolveResult& result);
std::vector<LongField> LayersOf(const ExploreResult& result);
// The layers, and the tables that are wanted.
std::vector<LongField> TablesOf(const TableResult& result, bool amounts, bool totals);
std::vector<LongField> LengthsOf(const CountResult& result);

// One object with both kinds of field, on one line.
std::string Dump(const Json& fields, const std::vector<LongField>& long_fields);

}  // namespace decant
