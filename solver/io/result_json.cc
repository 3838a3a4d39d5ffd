#include "io/result_json.h"

#include <iterator>

#include "base/names.h"
#include "fmt/format.h"
#include "model/model.h"

namespace decant {
namespace {

bool HasAnswer(const Outcome& outcome) {
  return outcome.status != Status::kLimit && outcome.status != Status::kError;
}

void AppendNumber(int64_t number, std::string& text) {
  const fmt::format_int digits(number);
  text.append(digits.data(), digits.size());
}

void AppendMove(const Move& move, std::string& text) {
  text += R"({"op":")";
  text += kMoveKindNames.at(static_cast<size_t>(KindOf(move.from, move.to)));
  if (move.from != kOutside) text.append(R"(","from":")").push_back(JugName(move.from));
  if (move.to != kOutside) text.append(R"(","to":")").push_back(JugName(move.to));
  text += R"(","amount":)";
  AppendNumber(move.amount, text);
  text += '}';
}

}  // namespace

Json ToJson(const Outcome& outcome) {
  Json object = {{"status", NameOf(outcome.status)}};
  if (!outcome.reason.empty()) {
    object["reason"] = outcome.reason;
    object["message"] = outcome.message;
  }
  if (outcome.status == Status::kLimit) object["expanded"] = std::to_string(outcome.stats.expanded);
  if (outcome.status == Status::kLimit && outcome.stats.lower_bound > 0)
    object["lower_bound"] = outcome.stats.lower_bound;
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

Json ToJson(const CountResult& result) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (!HasAnswer(result)) return object;
  object["count"] = result.count;
  object["exact"] = result.exact;
  if (!result.exact)
    object.update({{"standard_error", result.standard_error}, {"reliable", result.reliable}});
  return object;
}

Json ToJson(const ExploreResult& result) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (!HasAnswer(result)) return object;
  object["states"] = result.states;
  object["depth"] = result.layers.size() - 1;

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
  if (const std::optional<Score>& score = result.score) {
    const auto or_null = [](const std::optional<int64_t>& number) {
      return number ? Json(*number) : Json();
    };
    object["legal_moves"] = score->legal_moves;
    object["moves_left"] = or_null(score->moves_left);
    object["optimal_cost"] = or_null(score->optimal_cost);
    object["score"] = score->value;
  }
  for (const auto& [line, text, read] : result.explanation)
    object["explanation"].push_back({{"line", line}, {"text", text}, {"read", read}});
  return object;
}

Json ToJson(const Trial& trial) {
  Json row = {{"strategy", trial.strategy}};
  row.update(ToJson(static_cast<const Outcome&>(trial)));
  if (trial.IsFinished() && !trial.count.empty()) {
    row["count"] = trial.count;
    if (!trial.digest.empty()) row["digest"] = trial.digest;
  } else if (trial.status == Status::kSolved) {
    row.update({{"optimal", trial.optimal}, {"cost", trial.cost}, {"length", trial.length}});
  }
  Json stats = ToJson(trial.stats);
  stats.erase("strategy");
  row.update(stats);
  return row;
}

std::vector<LongField> PlanOf(const SolveResult& result) {
  if (result.status != Status::kSolved) return {};
  const auto append_state = [&result, state = result.start](size_t step,
                                                            std::string& text) mutable {
    if (step > 0) Apply(result.moves[step - 1], state);
    for (const int64_t& amount : state) {
      text += &amount == state.data() ? '[' : ',';
      AppendNumber(amount, text);
    }
    text += ']';
  };
  return {{"states", "[]", result.moves.size() + 1, append_state},
          {"moves", "[]", result.moves.size(),
           [&](size_t step, std::string& text) { AppendMove(result.moves[step], text); }}};
}

std::vector<LongField> LayersOf(const ExploreResult& result) {
  if (!HasAnswer(result)) return {};
  return {{"layers", "[]", result.layers.size(),
           [&](size_t depth, std::string& text) { text += std::to_string(result.layers[depth]); }}};
}

std::vector<LongField> TablesOf(const TableResult& result) {
  std::vector<LongField> fields = LayersOf(result);
  if (!HasAnswer(result)) return fields;
  fields.push_back({"amounts", "{}", result.amounts.size(), [&](size_t index, std::string& text) {
                      fmt::format_to(std::back_inserter(text), R"("{}":{})",
                                     result.amounts[index].first, result.amounts[index].second);
                    }});
  return fields;
}

std::vector<LongField> LengthsOf(const CountResult& result) {
  if (!HasAnswer(result) || !result.has_lengths) return {};
  return {{"by_length", "{}", result.by_length.size(), [&](size_t index, std::string& text) {
             const auto& [length, count] = result.by_length[index];
             fmt::format_to(std::back_inserter(text), R"("{}":"{}")", length, count);
           }}};
}

}  // namespace decant
