#include "answer/record.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/failure.h"
#include "base/line_reader.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant::answer {

Field FieldNamed(std::string_view name, Parser& parser) {
  static const auto kFields = [] {
    const auto row = [](Field field, const char* rule) {
      return std::pair(field, &Grammar().Rule(rule));
    };
    return std::array{row(Field::kLevel, "LevelField"),   row(Field::kIgnored, "IgnoredField"),
                      row(Field::kPlan, "PlanField"),     row(Field::kIndex, "IndexField"),
                      row(Field::kBefore, "BeforeField"), row(Field::kAction, "ActionField"),
                      row(Field::kJug, "JugField"),       row(Field::kFrom, "FromField"),
                      row(Field::kTo, "ToField"),         row(Field::kAmount, "AmountField"),
                      row(Field::kState, "StateField"),   row(Field::kNote, "NoteField"),
                      row(Field::kRule, "RuleField")};
  }();
  std::vector<Token> tokens;
  Tokenize(name, tokens);
  if (tokens.empty()) return Field::kIndex;
  Sentence unused;
  for (const auto& [field, rule] : kFields) {
    if (parser.ParseAs(*rule, name, tokens, unused)) return field;
  }
  return Field::kUnknown;
}

void Record::Add(Field field, std::string_view name, std::string_view value) {
  if (value.empty() || field == Field::kIgnored) return;
  const bool is_number = std::ranges::all_of(value, absl::ascii_isdigit);
  if (field == Field::kRule) {  // A rule's number, such as 7 or R7, says nothing. Its words do.
    if (std::ranges::any_of(value.substr(0, 2), absl::ascii_isdigit)) return;
    field = Field::kNote;
  }
  if (field == Field::kPlan) field = Field::kUnknown;
  if (field == Field::kAction && is_number) field = Field::kIndex;   // "move": 1
  if (field == Field::kIndex && !is_number) field = Field::kAction;  // "step": "fill A"
  std::string& text = parts_.at(static_cast<size_t>(field));
  if (text.size() > kPieceOfALine) throw BadInput("a step is too long");
  if (field != Field::kLevel && field != Field::kUnknown) {
    (text += text.empty() ? "" : " ") += value;
    return;
  }
  const bool needs_noun = field == Field::kLevel && std::ranges::all_of(name, absl::ascii_isdigit);
  text += fmt::format("{}{} = {}; ", needs_noun ? "jug " : "", name, value);
}

void Record::ReadAsStep(int64_t line, ProseReader& prose) const {
  using enum Field;
  std::string text;
  const auto add = [&](Field field, std::string_view before, std::string_view after = " ") {
    if (Has(field)) ((text += before) += part(field)) += after;
  };
  add(kIndex, "step ", ": ");
  add(kBefore, " ", "; ");
  const std::string& action = part(kAction);
  const bool has_sides = Has(kFrom) && Has(kTo);
  text += action.empty() && has_sides ? "pour " : action + " ";
  // A verb alone needs its jugs. If it has them already, the rest must agree.
  add(kJug, "");
  add(kFrom, has_sides || Has(kJug) ? "from " : "");
  add(kTo, has_sides || Has(kJug) ? "to " : "");
  add(kAmount, ", amount = ");
  add(kLevel, "; ");
  add(kState, "; ");
  add(kUnknown, "; ");
  prose.Read({line, text});
  // A note may put the move into words once more.
  prose.parser().ExpectDescription(Has(kAction) || has_sides);
  prose.Read({line, part(kNote)});
  prose.parser().ExpectDescription(false);
}

}  // namespace decant::answer
