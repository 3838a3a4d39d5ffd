#include "formats/result_json.h"

#include <iterator>

#include "base/moves.h"
#include "base/names.h"
#include "fmt/format.h"
#include "formats/puzzle_json.h"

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
  text += WordFor(move);
  if (move.from != kOutside) text.append(R"(","from":")").push_back(JugName(move.from));
  if (move.to != kOutside) text.append(R"(","to":")").push_back(JugName(move.to));
  text += R"(","amount":)";
  AppendNumber(move.amount, text);
  text += '}';
}

std::vector<LongField> StatesAndMoves(const SolveResult& result) {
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

LongField TableField(std::string_view name, const std::vector<std::pair<int64_t, int64_t>>& rows) {
  return {name, "{}", rows.size(), [&rows](size_t index, std::string& text) {
            fmt::format_to(std::back_inserter(text), R"("{}":{})", rows[index].first,
                           rows[index].second);
          }};
}

}  // namespace

Json ToJson(const Outcome& outcome) {
  Json object = NewObject();
  object["status"] = NameOf(outcome.status);
  if (!outcome.reason.empty()) {
    object["reason"] = outcome.reason;
    object["message"] = outcome.message;
  }
  if (outcome.status != Status::kLimit) return object;
  const Stats& stats = outcome.stats;
  object["expanded"] = std::to_string(stats.expanded);
  if (stats.lower_bound > 0 || stats.upper_bound) object["lower_bound"] = stats.lower_bound;
  if (stats.upper_bound) object["upper_bound"] = *stats.upper_bound;
  return object;
}

Json ToJson(const Stats& stats) {
  Json object = {{"strategy", stats.strategy},
                 {"expanded", std::to_string(stats.expanded)},
                 {"generated", std::to_string(stats.generated)},
                 {"seconds", stats.seconds},
                 {"peak_bytes", stats.peak_bytes}};
  for (const StageStats& stage : stats.stages) {
    object["stages"].push_back({{"strategy", stage.strategy},
                                {"expanded", std::to_string(stage.expanded)},
                                {"generated", std::to_string(stage.generated)},
                                {"seconds", stage.seconds},
                                {"steps", std::to_string(stage.steps)}});
  }
  return object;
}

Json ToJson(const SolveResult& result) {
  Json object = ToJson(static_cast<const Outcome&>(result));
  if (!result.unsolvable.empty()) object["unsolvable"] = result.unsolvable;
  if (result.status != Status::kSolved) return object;
  object["optimal"] = result.optimal;
  object["cost"] = result.cost;
  object["length"] = result.length;
  if (result.lower_bound) object["lower_bound"] = *result.lower_bound;
  if (result.certified_bound) object["certified_bound"] = *result.certified_bound;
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
  if (result.status == Status::kLimit && !result.estimate.empty())
    object.update({{"estimate", result.estimate}, {"reliable", result.reliable}});
  if (result.status == Status::kLimit && result.exact_up_to)
    object["exact_up_to"] = *result.exact_up_to;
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
  if (!result.farthest.empty()) object["farthest"] = result.farthest;
  return object;
}

Json ToJson(const VerifyResult& result) {
  if (!HasAnswer(result)) return ToJson(static_cast<const Outcome&>(result));
  Json object = NewObject();
  object["verdict"] = NameOf(result.verdict);
  if (result.step > 0) object["step"] = result.step;
  if (result.line > 0) object["line"] = result.line;
  object["message"] = result.message;
  if (result.reading != AnswerFormat::kAuto) object["reading"] = NameOf(result.reading);
  if (result.first_line > 0)
    object.update({{"first_line", result.first_line}, {"last_line", result.last_line}});
  if (!result.example.empty()) object["example"] = result.example;
  if (result.verdict == Verdict::kIncomplete) object["listed"] = std::to_string(result.listed);
  if (!result.solutions.empty()) object["solutions"] = result.solutions;
  if (!result.missing.empty()) object["missing"] = result.missing;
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
  stats.erase("stages");
  row.update(stats);
  return row;
}

Json ToJson(const SurveyRow& row) {
  Json line = PuzzleToJson(row.puzzle);
  line["key"] = {{"status", "solved"}, {"cost", row.cost}, {"length", row.length}};
  return line;
}

std::vector<LongField> PlanOf(const SolveResult& result) {
  // A summary has no moves.
  const bool has_moves = std::ssize(result.moves) == result.length;
  if (result.status == Status::kSolved && has_moves) return StatesAndMoves(result);
  if (result.status != Status::kLimit || !result.stats.upper_bound) return {};
  // It is one item, so that the limit which has already been reached does not cut it short.
  return {{"best", "{}", 1, [&result, has_moves](size_t /*index*/, std::string& text) {
             Json fields = {{"cost", result.cost}, {"length", result.length}};
             if (result.optimal) fields["optimal"] = true;
             const std::string plan =
                 Dump(fields, has_moves ? StatesAndMoves(result) : std::vector<LongField>());
             text.append(plan, 1, plan.size() - 2);
           }}};
}

std::vector<LongField> LayersOf(const ExploreResult& result) {
  if (!HasAnswer(result)) return {};
  return {{"layers", "[]", result.layers.size(),
           [&](size_t depth, std::string& text) { text += std::to_string(result.layers[depth]); }}};
}

std::vector<LongField> TablesOf(const TableResult& result, bool amounts, bool totals) {
  std::vector<LongField> fields = LayersOf(result);
  if (!HasAnswer(result)) return fields;
  if (amounts) fields.push_back(TableField("amounts", result.amounts));
  if (totals) fields.push_back(TableField("totals", result.totals));
  return fields;
}

std::vector<LongField> LengthsOf(const CountResult& result) {
  const bool has_lengths = result.status == Status::kLimit
                               ? result.exact_up_to.has_value()
                               : HasAnswer(result) && result.has_lengths;
  if (!has_lengths) return {};
  return {{"by_length", "{}", result.by_length.size(), [&](size_t index, std::string& text) {
             const auto& [length, count] = result.by_length[index];
             fmt::format_to(std::back_inserter(text), R"("{}":"{}")", length, count);
           }}};
}

std::string Dump(const Json& fields, const std::vector<LongField>& long_fields) {
  std::string text = Dump(fields);
  text.pop_back();
  for (const LongField& field : long_fields) {
    text.append(",\"").append(field.name).append("\":").push_back(field.brackets[0]);
    for (size_t index = 0; index < field.size; ++index) {
      if (index > 0) text += ',';
      field.append(index, text);
    }
    text += field.brackets[1];
  }
  text += '}';
  return text;
}

}  // namespace decant
