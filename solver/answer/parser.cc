#include "answer/parser.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant::answer {
namespace {

struct SentenceRules {
  const Pattern& legend = Grammar().Rule("Legend");
  const Pattern& input = Grammar().Rule("Input");
  const Pattern& plain = Grammar().Rule("Plain");
  const Pattern& denial = Grammar().Rule("Denial");
  const Pattern& restatement = Grammar().Rule("Restatement");
  const Pattern& remark = Grammar().Rule("Remark");
  const Pattern& argument = Grammar().Rule("Argument");
  const Pattern& commented = Grammar().Rule("Commented");
  const Pattern& affirmation = Grammar().Rule("Affirmation");
  const Pattern& holds_step = Grammar().Rule("HoldsStep");
};

const SentenceRules& TheRules() {
  static const SentenceRules kSentenceRules;
  return kSentenceRules;
}

}  // namespace

Parser::Parser(const Model& model) : model_(model) {
  for (const auto& clause : model.goal.Clauses(model.jugs())) {
    for (const auto& sum : clause) goal_amounts_.push_back(sum.amount);
  }
}

void Parser::Parse(std::string_view text, std::span<const Token> tokens, Sentence& sentence) {
  Begin(text, tokens, sentence, /*joins_tuples=*/true);
  Classify();
  const SentenceRules& rules = TheRules();
  const bool is_opening = !has_steps_ && !sentence.is_in_structure;
  // These rules take many words in any order, which could hide a step.
  const auto apply_if_no_step = [&](const Pattern& rule) {
    return rule.Match(tokens_) && !rules.holds_step.Match(tokens_) && Apply(rule);
  };
  if ((is_opening && (Apply(rules.legend) || apply_if_no_step(rules.input))) ||
      Apply(rules.plain) || apply_if_no_step(rules.denial) ||
      (is_opening && apply_if_no_step(rules.restatement)) || Apply(rules.commented) ||
      Apply(rules.remark) || apply_if_no_step(rules.argument)) {
    Finish();
    if (!sentence.has_step && rules.affirmation.Match(tokens_)) Say(Kind::kAffirmation);
  } else {
    Reject();
  }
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
  furthest_ = 0;
  sentence.amounts.clear();
  sentence.statements.clear();
  sentence.order.clear();
  sentence.digits = {};
  sentence.label.reset();
  sentence.guess.clear();
  sentence.problem.clear();
  sentence.has_step = false;
  sentence.signs = {};
  if (joins_tuples) return JoinTuples(tokens, model_.jugs(), tokens_, sentence.amounts);
  tokens_.assign(tokens.begin(), tokens.end());
}

bool Parser::ParseStates(std::string_view text, Sentence& sentence) {
  if (jugs() == 1) return false;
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
      token.word |= flag(std::ranges::is_permutation(state, model_.capacities), kIsCapacity) |
                    flag(std::ranges::is_permutation(state, model_.start), kIsStart) |
                    flag(MeetsGoal(model_, state), kIsGoal);
    } else if (IsNumber(token)) {
      const auto is_in = [&](const auto& list) {
        return std::ranges::count(list, token.value) > 0;
      };
      token.word |= flag(is_in(model_.capacities), kIsCapacity) |
                    flag(is_in(model_.start), kIsStart) | flag(is_in(goal_amounts_), kIsGoal) |
                    flag(token.value == model_.max_moves, kIsMaxMoves) |
                    flag(model_.jugs() == 1, kIsWholeState);
    }
  }
}

bool Parser::Apply(const Pattern& rule) {
  const Matching& matching = rule.Match(tokens_);
  furthest_ = std::max(furthest_, matching.furthest);
  if (!matching) return false;
  clause_ = {};
  for (const auto& [action, place] : matching.captures) Act(static_cast<Action>(action), place);
  if (!clause_.order.empty()) SetOrder(std::move(clause_.order));
  if (!clause_.is_faulty) return true;
  sentence_->statements.clear();
  sentence_->guess.clear();
  return false;
}

void Parser::Finish() {
  std::vector<Statement>& statements = sentence_->statements;
  Statement* first_state = nullptr;
  int steps = 0;
  for (Statement& statement : statements) {
    const bool is_state = statement.kind == Kind::kState || statement.kind == Kind::kHolding;
    if (is_state && steps == 0) first_state = &statement;
    steps += statement.kind == Kind::kMove || statement.kind == Kind::kState ? 1 : 0;
    if (is_state && (statement.is_loose || statement.time > Time::kEarlier)) continue;
    // "A: 3, B: 5" may only give the sizes.
    const auto& sizes = model_.capacities;
    const bool is_size =
        !has_steps_ && is_state &&
        (statement.kind == Kind::kHolding
             ? std::ranges::count(sizes, statement.value) > 0
             : std::ranges::is_permutation(
                   std::span(sentence_->amounts).subspan(statement.value, sizes.size()), sizes));
    sentence_->has_step |=
        (is_state && !is_size) || statement.kind == Kind::kMove || statement.kind == Kind::kDenial;
  }
  // In "before -> after" and in "state: move", the first state may be the last one again.
  if (first_state != nullptr && first_state->time == Time::kNext && !first_state->follows_arrow &&
      steps > (first_state->kind == Kind::kState ? 1 : 0))
    first_state->time = Time::kNow;
  sentence_->order = order_;
  has_steps_ |= sentence_->has_step;
}

void Parser::Reject() {
  auto stuck = std::ranges::find(tokens_, kUnknownWord, &Token::word);
  if (stuck == tokens_.end())
    stuck = tokens_.begin() + static_cast<ptrdiff_t>(std::min(furthest_, tokens_.size() - 1));
  sentence_->problem = fmt::format("cannot read {} in {}",
                                   Quote(text_.substr(stuck->begin, stuck->end - stuck->begin)),
                                   Quote(sentence_->text));
  const auto fits = [&](const char* rule) { return Grammar().Rule(rule).Match(tokens_).is_whole; };
  sentence_->signs = {fits("HoldsStep"), fits("HoldsDenial"), fits("HasNegation"),
                      fits("HasAction"), fits("MayBeStep")};
  is_topic_sure_ = false;
  Apply(Grammar().Rule("Salvage"));
}

}  // namespace decant::answer
