#include "io/result_json.h"

#include <iterator>

#include "fmt/format.h"
#include "model/model.h"
#include "text/names.h"

namespace decant {
namespace {

bool HasAnswer(const Outcome& outcome) {
  return outcome.status != Status::kLimit && outcome.status != Status::kError;
}

}  // namespace

Json ToJson(const Outcome& outcome) {
  Json object = {{"status", NameOf(outcome.status)}};
  if (!outcome.reason.empty()) {
    object["reason"] = outcome.reason;
    object["message"] = outcome.message;
  }
  if (outcome.status == Status::kLimit) object["expanded"] = std::to_string(outcome.stats.expanded);
  return object;
}

Json ToJson(const Stats& stats) {
  return {{"strategy", stats.strategy},
          {"expanded", std::to_string(stats.expanded)},
          {"generated", std::to_string(stats.generated)},
          {"seconds", stats.seconds},
          {"peak_bytes", stats.peak_bytes}};
}

Json ToJson(const SolveResult& result) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (result.status != Status::kSolved) return object;
  object["optimal"] = result.optimal;
  object["cost"] = result.cost;
  object["length"] = result.length;
  return object;
}

Json ToJson(const ListResult& result) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (result.status == Status::kError) return object;
  object["count"] = std::to_string(result.count);
  object["digest"] = FormatDigest(result.digest);
  object["complete"] = result.complete;
  return object;
}

Json ToJson(const CountResult& result, bool by_length) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (!HasAnswer(result)) return object;
  object["count"] = result.count;
  object["exact"] = result.exact;
  if (!result.exact) object["standard_error"] = result.standard_error;
  if (by_length) {
    // Appended, since looking each key up would take quadratic time.
    Json::object_t lengths;
    lengths.reserve(result.by_length.size());
    for (const auto& [length, count] : result.by_length)
      lengths.emplace_back(std::to_string(length), count);
    object["by_length"] = std::move(lengths);
  }
  return object;
}

Json ToJson(const ExploreResult& result) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (!HasAnswer(result)) return object;
  object["states"] = result.states;
  object["depth"] = result.layers.size() - 1;
  object["layers"] = result.layers;
  return object;
}

Json ToJson(const VerifyResult& result) {
  if (!HasAnswer(result)) return ToJson(static_cast<const Outcome&>(result));
  Json object = {{"verdict", NameOf(result.verdict)}};
  if (result.step > 0) object["step"] = result.step;
  if (result.line > 0) object["line"] = result.line;
  object["message"] = result.message;
  if (result.reading != AnswerFormat::kAuto) object["reading"] = NameOf(result.reading);
  if (!result.example.empty()) object["example"] = result.example;
  return object;
}

void WriteWithPlan(const Json& object, const SolveResult& result, const Write& write) {
  std::string text = Dump(object);
  text.pop_back();
  const auto append = [&]<class... Values>(fmt::format_string<Values...> format,
                                           Values&&... values) {
    constexpr size_t kPiece = size_t{1} << 16;
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
    if (text.size() < kPiece) return;
 write(text);
 text.clear();
  };
  State state = result.start;
  append(R"(,"states":[[{}])", FormatState(state));
  for (const Move& move : result.moves) {
    Apply(move, state);
    append(",[{}]", FormatState(state));
  }
  text += R"(],"moves":[)";
  for (const Move& move : result.moves) {
    if (&move != result.moves.data()) text += ',';
    if (move.from == kOutside) {
      append(R"({{"op":"fill","to":"{}","amount":{}}})", JugName(move.to), move.amount);
    } else if (move.to == kOutside) {
      append(R"({{"op":"empty","from":"{}","amount":{}}})", JugName(move.from), move.amount);
    } else {
      append(R"({{"op":"pour","from":"{}","to":"{}","amount":{}}})", JugName(move.from),
             JugName(move.to), move.amount);
    }
  }
  write(text + "]}");
}

}  // namespace decant
