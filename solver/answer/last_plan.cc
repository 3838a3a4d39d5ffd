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
  int64_t last_label = -1;  // Its own, or the latest before it.
  int64_t last_label_line = 0;
  int block = 0;         // Which fenced block it is in, from 1.
  bool is_item = false;  // Its line has a bullet or is indented.
  bool follows_gap = false;
  bool is_in_structure = false;
  bool is_unknown = false;
  bool is_step = false;
  bool is_start = false;
  bool is_heading = false;
  bool tells_amount = false;
  bool is_denial = false;
  bool is_bare_denial = false;  // "No", which may answer any question.
  bool is_count = false;
  Signs signs{};
  bool may_contradict = false;  // It is not understood and may deny, or it affirms.
  bool has_digit = false;
  bool is_question = false;
  bool lacks_stop = false;  // As a table's header or a terse step does.
};

Outline OutlineOf(const Sentence& sentence, const Model& model) {
  using Kind = Statement::Kind;
  Outline outline{.line = sentence.line,
                  .label = sentence.label.value_or(-1),
                  .follows_gap = sentence.follows_gap,
                  .is_in_structure = sentence.is_in_structure,
                  .is_unknown = !sentence.problem.empty(),
                  .signs = sentence.signs,
                  .may_contradict = sentence.signs.holds_denial || sentence.Has(Kind::kAffirmation),
                  .has_digit = std::ranges::any_of(sentence.text, absl::ascii_isdigit)};
  const size_t end = sentence.text.find_last_not_of(" *");
  outline.is_question = end != std::string_view::npos && sentence.text[end] == '?';
  outline.lacks_stop =
      end != std::string_view::npos && sentence.text.find_first_of(".:!?", end) != end;
  for (const Statement& statement : sentence.statements) {
    const Kind kind = statement.kind;
    const bool is_amount = kind == Kind::kState || kind == Kind::kHolding;
    if (kind == Kind::kState && !outline.is_step && !statement.is_loose)
      outline.is_start = std::ranges::equal(
          std::span(sentence.amounts).subspan(statement.value, model.jugs()), model.start);
    outline.is_step |= kind == Kind::kMove ||
                       (is_amount && !statement.is_loose &&
                        (statement.time == Statement::Time::kNext ||
                         (kind == Kind::kState && statement.time == Statement::Time::kNow)));
    outline.tells_amount |= is_amount;
    outline.is_heading |= !outline.is_step && (kind == Kind::kHeading || kind == Kind::kRestart);
    outline.is_denial |= kind == Kind::kDenial;
    outline.is_bare_denial |= kind == Kind::kDenial && statement.is_loose;
    outline.is_count |= kind >= Kind::kMoves;
  }
  return outline;
}

std::vector<Outline> OutlinesOf(std::string_view text, const Model& model, Budget& budget) {
  std::vector<Outline> outlines;
  Lines lines(text, 1, budget);
  ReadSentences(lines, model, [&](const Sentence& sentence) {
    const Outline before = outlines.empty() ? Outline() : outlines.back();
    Outline& outline = outlines.emplace_back(OutlineOf(sentence, model));
    outline.last_label = sentence.label.value_or(before.last_label);
    outline.last_label_line = sentence.label ? sentence.line : before.last_label_line;
  });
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

// Grows a plan from its last step, both ways. To take too much is safe, since what cannot be read
// then makes the answer unreadable. Where it may have taken too little, the selection is a guess.
class PlanFinder {
 public:
  PlanFinder(const std::vector<Outline>& all, size_t last) : all_(all), first_(last), last_(last) {}

  Selection Find(std::string_view text) {
    while (last_ + 1 < all_.size() && GoesOn(all_[last_], all_[last_ + 1])) ++last_;
    while (first_ > 0 && GoesBack()) {
      const Outline& now = all_[first_--];
      if (now.label >= 0) label_ = now.label;
    }
    Selection selection{text, 1, first_, last_};
    const auto before = std::span(all_).first(first_);
    const auto after = std::span(all_).subspan(last_ + 1);
    selection.first_claim = first_ > 0 && !before.back().is_unknown ? first_ - 1 : first_;
    selection.last_claim = all_.size();
    const auto later_steps = std::ranges::count_if(
        after, [](const Outline& outline) { return outline.signs.holds_step; });
    const auto denial = std::ranges::find_if(
        after, [](const Outline& outline) { return outline.is_unknown && outline.may_contradict; });
    if (later_steps > 1 || denial != after.end())
      throw Unreadable(after[0].line,
                       "a later answer may follow the plan, in words that cannot be read");
    if (later_steps > 0 ||
        (!after.empty() && after[0].is_unknown &&
         (!after[0].follows_gap || after[0].signs.may_be_step || after[0].signs.has_action)))
      selection.guess = "the plan may go on in words that cannot be read";
    const bool follows_steps = std::ranges::any_of(before, &Outline::tells_step);
    const bool follows_words = !before.empty() && before.back().is_unknown &&
                               (!all_[first_].follows_gap || before.back().signs.may_be_step);
    // A list that another comes just before may be the second part of a plan.
    const bool follows_closely = std::ranges::any_of(
        before.last(std::min<size_t>(before.size(), 2)), [](const Outline& outline) {
          return outline.is_step ||
                 (outline.signs.holds_step && (outline.is_item || outline.label >= 0));
        });
    const auto steps = std::ranges::count_if(std::span(all_).subspan(first_, last_ - first_ + 1),
                                             &Outline::is_step);
    const bool is_sure =
        HasClearStart() && !follows_closely && (steps > 1 || all_[last_].is_in_structure);
    if (((follows_steps || follows_words) && !is_sure) ||
        (follows_words && before.back().lacks_stop))
      selection.guess = "the plan may begin earlier, in words that cannot be read";
    return selection;
  }

 private:
  static bool SharesBlock(const Outline& one, const Outline& next) {
    return one.block != 0
               ? one.block == next.block
               : one.is_in_structure && next.is_in_structure && one.line + 1 >= next.line;
  }

  // Further items of the list belong to the plan, and so do the lines just under a step.
  bool GoesOn(const Outline& now, const Outline& next) const {
    if (now.block != 0 || next.block != 0 || now.is_in_structure) return SharesBlock(now, next);
    if (now.last_label >= 0 && next.label > now.last_label) return true;
    if (next.line == now.line && (now.is_item || now.last_label_line == now.line)) return true;
    if (now.is_item && next.is_item && next.tells_step()) return true;
    return !next.follows_gap &&
           ((next.is_item && next.line > now.line) || next.tells_amount || next.signs.holds_step ||
            (next.signs.may_be_step && next.line > now.line));
  }

  bool GoesBack() const {
    const Outline& now = all_[first_];
    const Outline& before = all_[first_ - 1];
    const int64_t label = now.label >= 0 ? now.label : label_;
    if (SharesBlock(before, now) && (now.block != 0 || !now.is_heading)) return true;
    if (label > 1) return true;  // A numbered list runs back to its first item.
    if (label >= 0)
      return label == 1 && (before.label == 0 || before.label == 1 || before.is_start);
    // What looks like a step among steps is one, although it cannot be read.
    if (now.block == 0 && !now.is_in_structure &&
        (before.signs.holds_step || before.signs.may_be_step) &&
        (before.line == now.line || (before.signs.holds_step && before.lacks_stop) ||
         (first_ > 1 && all_[first_ - 2].is_step && all_[first_ - 2].line < before.line)))
      return true;
    if (now.block != 0 || now.is_heading || now.is_in_structure ||
        (now.is_start && !before.tells_step()))
      return false;
    // One odd sentence does not end a run of steps.
    if ((!now.follows_gap || (now.is_item && before.is_item)) && first_ > 1 &&
        (all_[first_ - 2].is_step || all_[first_ - 2].tells_amount) &&
        all_[first_ - 2].line < now.line)
      return true;
    return !before.is_unknown || ((before.is_item || before.label >= 0) && !now.follows_gap) ||
           (before.line == now.line && before.label >= 0);
  }

  bool HasClearStart() const {
    const Outline& first = all_[first_];
    return first.is_start || first.is_in_structure || first.label == 0 || first.label == 1 ||
           first.is_heading || first.block != 0;
  }

  const std::vector<Outline>& all_;
  size_t first_;
  size_t last_;
  int64_t label_ = -1;  // The earliest so far.
};

}  // namespace

Selection SelectLastPlan(std::string_view text, const Model& model, bool is_count, Budget& budget) {
  const std::vector<Outline> all = OutlinesOf(text, model, budget);
  // A numbered list or a block with a step that cannot be read is still a plan.
  const auto last = std::find_if(all.rbegin(), all.rend(), [&](const Outline& outline) {
    const bool is_listed = outline.label >= 0 || outline.block != 0 || outline.is_in_structure;
    return outline.is_denial ||
           (is_count ? outline.is_count
                     : outline.is_step || (outline.signs.holds_step && is_listed));
  });
  if (last == all.rend()) return {text};
  const auto index = static_cast<size_t>(all.rend() - last - 1);
  if (!is_count && (!last->is_denial || last->block != 0 || last->is_in_structure))
    return PlanFinder(all, index).Find(text);

  const auto rival = std::find_if(all.rbegin(), last, [&](const Outline& outline) {
    return last->is_denial
               ? outline.signs.holds_step || (outline.may_contradict && !outline.is_unknown)
               : outline.is_unknown && (outline.has_digit || outline.may_contradict);
  });
  if (rival != last)
    throw Unreadable(rival->line, "this may be a later answer, but it cannot be read");
  Selection selection{text, 1, index, index};
  // As in "Can it be done in five moves? That is impossible."
  const bool answers_words = index > 0 && (all[index - 1].is_question ||
                                           (all[index - 1].is_unknown && !last->follows_gap));
  if (last->is_denial && (answers_words || last->is_bare_denial) && index > 0)
    selection.guess = "it is not clear what is said to be impossible";
  return selection;
}

}  // namespace decant::answer
