// Finds the last plan, denial or count in a reply that marks no answer.
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "absl/strings/ascii.h"
#include "answer/layout.h"
#include "answer/selection.h"
#include "base/text.h"

namespace decant::answer {
namespace {

// As much of a sentence as the choice depends on.
struct Outline {
  bool tells_step() const { return is_step || signs.holds_step; }

  int64_t line = 0;
  int64_t label = -1;
  int64_t structure_line = 0;
  int block = 0;         // Which fenced block it is in, from 1.
  bool is_item = false;  // Its line has a bullet or is indented.
  bool follows_gap = false;
  bool is_unknown = false;
  bool is_step = false;
  bool is_start = false;
  bool is_heading = false;
  bool is_denial = false;
  bool is_bare_denial = false;
  bool is_question = false;
  bool may_be_answer = false;  // It is not understood, and has a step, a denial or a \boxed{}.
  bool has_digit = false;
  std::optional<Statement> count{};
  Signs signs{};
};

Outline OutlineOf(const Sentence& sentence, const Model& model) {
  using Kind = Statement::Kind;
  const std::string_view text = sentence.text;
  Outline outline{.line = sentence.line,
                  .label = sentence.label.value_or(-1),
                  .structure_line = sentence.structure_line,
                  .follows_gap = sentence.follows_gap,
                  .is_unknown = sentence.form == Sentence::Form::kUnknown,
                  .is_heading = sentence.Has(Kind::kHeading),
                  .is_denial = sentence.is_denial(),
                  .is_bare_denial = sentence.Has(Kind::kBareDenial),
                  .is_question = text.find('?') != std::string_view::npos,
                  .has_digit = std::ranges::any_of(text, absl::ascii_isdigit),
                  .signs = sentence.signs};
  outline.may_be_answer =
      outline.is_unknown && (sentence.signs.holds_step || sentence.signs.holds_denial ||
                             text.find("\\boxed") != std::string_view::npos);
  for (const Statement& statement : sentence.statements) {
    if (statement.kind == Kind::kState && !outline.is_step)
      outline.is_start = std::ranges::equal(
          std::span(sentence.amounts).subspan(statement.value, model.jugs()), model.start);
    outline.is_step |=
        statement.kind == Kind::kMove ||
        (statement.kind == Kind::kState && statement.time <= Statement::Time::kNow) ||
        (statement.kind == Kind::kHolding && statement.time == Statement::Time::kNext);
    if (statement.is_count()) outline.count = statement;
  }
  return outline;
}

std::vector<Outline> OutlinesOf(std::string_view text, const Model& model, Budget& budget) {
  std::vector<Outline> outlines;
  Lines lines(text, 1, budget);
  ReadSentences(lines, model,
                [&](const Sentence& sentence) { outlines.push_back(OutlineOf(sentence, model)); });
  Lines again(text, 1, budget);
  int fences = 0;
  auto outline = outlines.begin();
  for (Line line; again.Next(line);) {
    fences += IsFence(line.text) ? 1 : 0;
    for (; outline != outlines.end() && outline->line <= line.number; ++outline) {
      outline->block = fences % 2 == 1 ? fences : 0;
      outline->is_item =
          std::ranges::any_of(std::array{" ", "\t", "- ", "* ", "•", "|"},
                              [&](const char* mark) { return line.text.starts_with(mark); });
    }
  }
  return outlines;
}

bool SharesBlock(const Outline& one, const Outline& next) {
  if (one.block != 0) return one.block == next.block;
  return one.structure_line > 0 && next.structure_line > 0 && next.structure_line <= one.line + 1;
}

// A plan grows from its last step, both ways. To take too much is safe, since what cannot be read
// then makes the answer unreadable.
size_t FindEnd(std::span<const Outline> all, size_t last) {
  for (; last + 1 < all.size(); ++last) {
    const Outline& now = all[last];
    const Outline& next = all[last + 1];
    const bool is_enclosed = now.block != 0 || now.structure_line > 0;
    const bool is_in_list = next.label >= 0 || (next.is_item && (now.is_item || !next.follows_gap));
    const bool may_go_on = next.signs.may_be_step || next.signs.names_jug || next.line == now.line;
    if (is_enclosed ? !SharesBlock(now, next) : !is_in_list && (next.follows_gap || !may_go_on))
      break;
  }
  return last;
}

size_t FindBeginning(std::span<const Outline> all, size_t first) {
  for (int64_t label = -1; first > 0; --first) {
    const Outline& now = all[first];
    const Outline& before = all[first - 1];
    if (now.label >= 0) label = now.label;
    if (SharesBlock(before, now) || label > 1) continue;  // A list runs back to its first item.
    if (label == 1 && (before.label == 0 || before.label == 1 || before.is_start)) continue;
    if (label >= 0 || now.block != 0 || now.is_heading || now.structure_line > 0 ||
        before.is_denial || (now.is_start && !before.tells_step()))
      break;
    // Words that cannot be read belong to the plan if they lie among its steps or look like one.
    // Across a blank line it takes both.
    const bool is_among_steps = first > 1 && all[first - 2].is_step;
    const bool is_like_step = before.signs.holds_step || before.is_item || before.label >= 0;
    const bool belongs = now.follows_gap
                             ? (is_among_steps && (is_like_step || before.signs.may_be_step)) ||
                                   (before.is_item && now.is_item)
                             : is_among_steps || is_like_step;
    if (before.is_unknown && !belongs) break;
  }
  return first;
}

// Of counts that differ, the last is the answer only if it alone is bare or said to be the least.
void CheckLastCount(std::span<const Outline> all, size_t index) {
  const Statement count = all[index].count.value_or(Statement());
  const bool is_chosen = count.is_least || count.kind == Statement::Kind::kNumber;
  for (size_t at = 0; at < all.size(); ++at) {
    const Outline& other = all[at];
    const bool is_rival = at > index ? other.may_be_answer || (other.is_unknown && other.has_digit)
                                     : other.count && other.count->value != count.value &&
                                           (!is_chosen || other.count->is_least);
    if (is_rival) throw Unreadable(other.line, "it is not clear which number is the answer");
  }
}

}  // namespace

void NarrowToLastPlan(Selection& selection, const Model& model, bool is_count, Budget& budget) {
  const std::vector<Outline> all = OutlinesOf(selection.text, model, budget);
  // A numbered list or a block with a step that cannot be read is still a plan.
  const auto last = std::find_if(all.rbegin(), all.rend(), [&](const Outline& outline) {
    const bool is_listed = outline.label >= 0 || outline.block != 0 || outline.structure_line > 0;
    return is_count ? outline.count && !outline.is_unknown && !outline.is_heading
                    : outline.is_step || (outline.signs.holds_step && is_listed);
  });
  if (last == all.rend()) {
    // After a question, as in "In five moves? That is impossible", it may deny something else.
    if (all.size() > 1 && all.back().is_denial && !all.back().is_bare_denial &&
        !all.end()[-2].is_question && std::ranges::none_of(all, &Outline::tells_step))
      selection.first_claim = selection.first_sentence = all.size() - 1;
    return;
  }
  const auto index = static_cast<size_t>(all.rend() - last - 1);
  if (is_count) {
    CheckLastCount(all, index);
    selection.first_claim = selection.first_sentence = selection.last_sentence = index;
    return;
  }
  const size_t first = selection.first_sentence = FindBeginning(all, index);
  selection.last_sentence = FindEnd(all, index);
  for (const Outline& later : std::span(all).subspan(selection.last_sentence + 1)) {
    if (later.may_be_answer)
      throw Unreadable(later.line, "this may be a later answer, but it cannot be read");
  }
  size_t& first_claim = selection.first_claim = first;
  const auto is_aside = [](const Outline& outline) {
    return !outline.is_unknown && !outline.is_step && !outline.is_denial;
  };
  if (first > 0 && is_aside(all[first - 1])) --first_claim;
  if (std::ranges::all_of(std::span(all).first(first), is_aside)) first_claim = 0;
}

}  // namespace decant::answer
