#include "answer/plainness.h"

#include <span>
#include <utility>

#include "base/text.h"
#include "fmt/format.h"

namespace decant::answer {

void Plainness::Add(const Sentence& sentence) {
  using Kind = Statement::Kind;
  if (sentence.form == Sentence::Form::kProse) Object(sentence.line, "is prose");
  if (sentence.form == Sentence::Form::kUnknown) Object(sentence.line, "was passed over");
  if (options_.format == AnswerFormat::kCount &&
      (sentence.has_step || sentence.Has(Kind::kVague) || sentence.Has(Kind::kLength)))
    Object(sentence.line, "does not show what the number counts");
  // The rest asks whether the steps are laid out as they seem. A structure shows that by itself.
  if (sentence.structure_line > 0) return;
  if (IsList(options_.expect)) return AddToList(sentence);
  if (sentence.Has(Kind::kHeading)) {
    label_.reset();
    moves_ = states_ = {};
  }
  if (sentence.label && !label_ && (sentence.label > 1 || moves_.items + states_.items > 0))
    Object(sentence.line, "is numbered, but the steps before it are not");
  if (sentence.label) label_ = sentence.label;

  int64_t moves = 0;
  int64_t states = 0;
  for (const Statement& step : sentence.statements) {
    if (step.time >= Statement::Time::kStart) continue;
    moves += step.kind == Kind::kMove ? 1 : 0;
    if (step.kind != Kind::kState) continue;
    const auto state = std::span(sentence.amounts).subspan(step.value, model_.jugs());
    if (moves_.items > 0 && MayNameTwoJugs(state, sentence.text))
      Object(sentence.line, "could be a state or a pour");
    states += std::ranges::equal(state, model_.start) ? 0 : 1;
  }
  for (Series* series : {&moves_, &states_})
    series->follows_pause |= sentence.follows_gap || !sentence.has_step;
  AddSteps(moves_, moves, 1, sentence.line);
  AddSteps(states_, states, 2, sentence.line);  // A step may show the states before and after it.
}

// With two jugs, "2 1" is written just like a pour from the second jug to the first.
bool Plainness::MayNameTwoJugs(std::span<const int64_t> state, std::string_view text) const {
  return state.size() == 2 && state[0] != state[1] &&
         Trim(text).find_first_not_of("0123456789 \t") == std::string_view::npos &&
         (std::ranges::max(state) <= 2 || std::ranges::is_permutation(state, model_.capacities));
}

// After "Solution 1" and "Solution 2", a plan under "Shortest solution" may be no item of the list.
void Plainness::AddToList(const Sentence& sentence) {
  if (sentence.Has(Statement::Kind::kHeading))
    heading_ = Trim(sentence.text.substr(0, sentence.text.find_first_of(":0123456789")));
  if (!sentence.has_step) return;
  if (!first_heading_) first_heading_ = heading_;
  if (first_heading_ != heading_) Object(sentence.line, "is under another kind of heading");
}

// A plain plan is one item, or has one step in each. Otherwise it could be several plans.
void Plainness::AddSteps(Series& series, int64_t steps, int64_t most_in_item, int64_t line) {
  if (steps == 0) return;
  const bool follows_pause = std::exchange(series.follows_pause, false);
  if (series.items > 0 && !label_ &&
      std::exchange(series.is_spaced, follows_pause) == !follows_pause)
    Object(line, "is spaced unlike the steps before it");
  if (std::exchange(series.item, label_.value_or(line)) != label_.value_or(line)) {
    ++series.items;
    series.steps_in_item = 0;
  }
  series.steps_in_item += steps;
  series.has_long_item |= series.steps_in_item > most_in_item;
  if (series.has_long_item && series.items > 1) Object(line, "may belong to another plan");
}

void Plainness::Object(int64_t line, std::string_view why) {
  if (objection_.empty()) objection_ = fmt::format("line {} {}", line, why);
}

}  // namespace decant::answer
