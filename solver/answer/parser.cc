#include "answer/parser.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/text.h"

namespace decant::answer {
namespace {

struct SentenceRules {
  const Pattern& setup = Grammar().Rule("Setup");
  const Pattern& late_setup = Grammar().Rule("LateSetup");
  const Pattern& restatement = Grammar().Rule("Restatement");
  const Pattern& legend = Grammar().Rule("Legend");
  const Pattern& steps = Grammar().Rule("Steps");
  const Pattern& plain = Grammar().Rule("Plain");
  const Pattern& denial = Grammar().Rule("Denial");
  const Pattern& caption = Grammar().Rule("Caption");
  const Pattern& commented = Grammar().Rule("Commented");
  const Pattern& remark = Grammar().Rule("Remark");
  const Pattern& holds_step = Grammar().Rule("HoldsStep");
  const Pattern& terse = Grammar().Rule("Terse");
};

const SentenceRules& TheRules() {
  static const SentenceRules kSentenceRules;
  return kSentenceRules;
}

}  // namespace

Parser::Parser(const Model& model) : model_(model), sizes_(model.capacities) {
  // A vessel's entry in `capacities` is only the room that the search gives it.
  for (int jug = 0; jug < jugs(); ++jug) {
    if ((model.vessels >> jug & 1) != 0) sizes_[jug] = kUnbounded;
  }
  for (const auto& clause : model.goal.Clauses(model.jugs())) {
    for (const auto& sum : clause) goal_amounts_.push_back(sum.amount);
  }
}

void Parser::Parse(std::string_view text, std::span<const Token> tokens, Sentence& sentence) {
  Begin(text, tokens, sentence, /*joins_tuples=*/true);
  Classify();
  const bool was_goal_next = is_goal_next_;
  sentence.form = ApplyFirstRule();
  is_goal_next_ &= !was_goal_next;
  if (sentence.form == Form::kUnknown) return Reject();
  Finish();
}

Sentence::Form Parser::ApplyFirstRule() {
  const SentenceRules& rules = TheRules();
  // A restatement takes many words in any order, which could hide a step.
  const auto restates = [&] {
    return Fits(rules.restatement) && !Fits(rules.holds_step) && Apply(rules.restatement);
  };
  const auto is_setup = [&] {
    if (Fits(rules.setup) && restates() && !sentence_->has_count()) return true;
    sentence_->statements.clear();
    return false;
  };
  const bool is_opening = !has_steps_;
  if (is_opening && Fits(rules.legend) && restates() && Apply(rules.legend)) return Form::kProse;
  if (is_opening && is_setup()) return Form::kSetup;
  if (Apply(rules.steps)) return Fits(rules.plain) ? Form::kPlain : Form::kProse;
  if (Apply(rules.denial) || Apply(rules.caption)) return Form::kPlain;
  if (!is_opening && Fits(rules.late_setup) && is_setup()) return Form::kSetup;
  if (Apply(rules.commented)) return Form::kProse;
  if (!is_opening) return Apply(rules.remark) ? Form::kProse : Form::kUnknown;
  if (sentence_->must_be_step() || Fits(rules.terse) || !restates()) return Form::kUnknown;
  // A heading does not end as a sentence does, and leaves no jug unexplained: "Start with the
  // 5-litre jug" may be a step.
  const size_t names = clause_.names.size();
  const size_t sizes = clause_.sizes.size();
  const bool ends_sentence = Marks().ends[tokens_.back().word] && !text_.ends_with("...");
  const bool is_heading = !ends_sentence && !sentence_->has_count() &&
                          (names == sizes || (names % jugs() == 0 && sizes % jugs() == 0));
  return is_heading ? Form::kPlain : Form::kProse;
}

bool Parser::ParseAs(const Pattern& rule, std::string_view text, std::span<const Token> tokens,
                     Sentence& sentence, bool joins_tuples) {
  Begin(text, tokens, sentence, joins_tuples);
  Classify();
  return Apply(rule);
}

void Parser::SetOrder(std::vector<JugMention> order) {
  if (std::ssize(order) == model_.jugs()) order_ = std::move(order);
}

void Parser::Begin(std::string_view text, std::span<const Token> tokens, Sentence& sentence,
                   bool joins_tuples) {
  sentence_ = &sentence;
  text_ = text;
  sentence.amounts.clear();
  sentence.statements.clear();
  sentence.order.clear();
  sentence.digits = {};
  sentence.label.reset();
  sentence.form = Form::kPlain;
  sentence.problem.clear();
  sentence.has_step = false;
  sentence.signs = {};
  if (joins_tuples) return JoinTuples(tokens, model_.jugs(), tokens_, sentence.amounts);
  tokens_.assign(tokens.begin(), tokens.end());
}

bool Parser::ParseStates(std::string_view text, Sentence& sentence) {
  if (jugs() == 1 || is_goal_next_) return false;
  Begin(text, {}, sentence, /*joins_tuples=*/false);
  const char* const end = text.data() + text.size();
  const auto is_digit = [&](const char* place) {
    return place < end && absl::ascii_isdigit(*place);
  };
  bool follows_arrow = false;
  for (const char* at = text.data(); at < end;) {
    if (!is_digit(at)) {
      const char byte = *at++;
      follows_arrow |= byte == '>';
      if (byte != ' ' && ((is_digit(at) && byte == '-') ||
                          std::string_view("->()[],").find(byte) == std::string_view::npos))
        return false;
      continue;
    }
    Statement& state = sentence.statements.emplace_back();
    state.follows_arrow = std::exchange(follows_arrow, false);
    state.value = std::ssize(sentence.amounts);
    for (int jug = 0; jug < jugs(); ++jug) {
      uint32_t amount = 0;
      const auto [next, error] = std::from_chars(at, end, amount);
      at = next + (next < end && *next == ',' ? 1 : 0);
      at += at < end && *at == ' ' ? 1 : 0;
      if (error != std::errc() || is_digit(at) != (jug + 1 < jugs())) return false;
      sentence.amounts.push_back(amount);
    }
  }
  Finish();
  return !sentence.statements.empty();
}

// Marks the numbers and states that the puzzle names.
void Parser::Classify() {
  const auto flag = [](bool holds, Word bit) { return holds ? bit : Word{0}; };
  for (Token& token : tokens_) {
    if (IsTuple(token)) {
      const auto state = std::span(sentence_->amounts).subspan(token.value, model_.jugs());
      token.word |= flag(std::ranges::is_permutation(state, sizes_), kIsCapacity) |
                    flag(std::ranges::is_permutation(state, model_.start), kIsStart) |
                    flag(MeetsGoal(model_, state), kIsGoal);
    } else if (IsNumber(token)) {
      const auto is_in = [&](const auto& list) {
        return std::ranges::count(list, token.value) > 0;
      };
      token.word |= flag(is_in(sizes_), kIsCapacity) | flag(is_in(model_.start), kIsStart) |
                    flag(is_in(goal_amounts_), kIsGoal) |
                    flag(token.value == model_.max_moves, kIsMaxMoves) |
                    flag(model_.jugs() == 1, kIsWholeState);
    }
  }
}

bool Parser::HasWordOf(const WordSet& words, size_t end) const {
  return std::ranges::any_of(std::span(tokens_).first(end),
                             [&](const Token& token) { return words[token.word]; });
}

bool Parser::Apply(const Pattern& rule) {
  const Matching& matching = rule.Match(tokens_);
  if (!matching) return false;
  clause_ = {};
  const size_t said = sentence_->statements.size();
  for (const auto& [action, place] : matching.captures) Act(static_cast<Action>(action), place);
  if (!clause_.order.empty()) SetOrder(std::move(clause_.order));
  PairNamesWithSizes();
  if (clause_.is_faulty) sentence_->statements.resize(said);
  return !clause_.is_faulty;
}

// "Jugs A and B of 3 and 5 litres" gives each name a size. Names or sizes alone give an order.
void Parser::PairNamesWithSizes() {
  std::span<const JugMention> names = clause_.names;
  const std::vector<JugMention>& sizes = clause_.sizes;
  // As in "(x, y), where x is the 3-litre jug and y the 5-litre jug".
  if (std::ranges::equal(names.first(names.size() / 2), names.subspan(names.size() / 2)))
    names = names.first(names.size() / 2);
  if (names.empty()) {
    for (const JugMention& size : sizes) {
      if (sizes_said_ < sizes_.size() && size.value != sizes_[sizes_said_++])
        Say(Kind::kOtherOrder);
    }
  } else if (sizes.empty()) {
    clause_.is_faulty |= has_steps_;
    const auto is_out_of_order = [](const JugMention& one, const JugMention& next) {
      return one.kind != next.kind || one.value > next.value;
    };
    if (std::ranges::adjacent_find(names, is_out_of_order) != names.end()) Say(Kind::kOtherOrder);
  } else {
    clause_.is_faulty |= names.size() != sizes.size();
    for (size_t at = 0; at < std::min(names.size(), sizes.size()); ++at)
      sentence_->statements.push_back({.kind = Kind::kAlias, .jug = names[at], .other = sizes[at]});
    sizes_said_ = sizes_.size();
  }
}

void Parser::Finish() {
  Statement* first_state = nullptr;
  int steps = 0;
  for (Statement& statement : sentence_->statements) {
    const bool is_state = statement.kind == Kind::kState || statement.kind == Kind::kHolding;
    if (is_state && steps == 0) first_state = &statement;
    steps += statement.kind == Kind::kMove || statement.kind == Kind::kState ? 1 : 0;
    sentence_->has_step |= statement.kind == Kind::kMove ||
                           (is_state && statement.time <= Time::kNow && !MayBeSizes(statement));
  }
  // In "before -> after" and in "state: move", the first state may be the last one again.
  if (first_state != nullptr && first_state->time == Time::kNext && !first_state->follows_arrow &&
      steps > (first_state->kind == Kind::kState ? 1 : 0))
    first_state->time = Time::kNow;
  // ParseStates leaves no tokens, so an answer of states alone never compiles the grammar.
  if (!tokens_.empty() && !sentence_->has_step && !sentence_->is_denial() &&
      HasWordOf(Grammar().Set("Success"), tokens_.size()))
    Say(Kind::kAffirmation);
  sentence_->order = order_;
  has_steps_ |= sentence_->has_step;
}

// Before the first step, "A: 3, B: 5" may only give the sizes.
bool Parser::MayBeSizes(const Statement& state) const {
  if (has_steps_) return false;
  if (state.kind == Kind::kHolding) return std::ranges::count(sizes_, state.value) > 0;
  return std::ranges::is_permutation(std::span(sentence_->amounts).subspan(state.value, jugs()),
                                     sizes_);
}

void Parser::Reject() {
  const auto stuck = std::ranges::find(tokens_, kUnknownWord, &Token::word);
  sentence_->problem = "cannot read ";
  if (stuck != tokens_.end() && tokens_.size() > 1)
    sentence_->problem += Quote(text_.substr(stuck->begin, stuck->end - stuck->begin)) + " in ";
  sentence_->problem += Quote(Trim(sentence_->text));
  const auto fits = [&](const char* rule) { return Fits(Grammar().Rule(rule)); };
  sentence_->signs = {fits("HoldsStep"), fits("HoldsDenial"), fits("HasNegation"), fits("NamesJug"),
                      fits("MayBeStep")};
  just_filled_.reset();
  Apply(Grammar().Rule("Salvage"));
  if (!has_steps_) Apply(TheRules().legend);
}

}  // namespace decant::answer
