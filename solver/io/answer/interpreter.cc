#include "io/answer/interpreter.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "fmt/format.h"
#include "io/answer/labels.h"
#include "io/answer/names.h"
#include "io/answer/remarks.h"

namespace decant {
namespace {

// Beside a state or an arrow, two numbers are more likely a damaged state than a pour.
bool IsOnlyPairs(std::span<const Token> tokens) {
  size_t run = 0;
  for (const Token& token : tokens) {
    run = token.Is(Role::kNumber) ? run + 1 : token.Is(Role::kSeparator) ? run : 0;
    if (run > 2 || token.Is(Role::kArrow) || token.Has(cue::kProse)) return false;
  }
  return true;
}

// A move and the states on either side of it are told in any order.
void PutMoveBetweenStates(std::vector<Statement>& statements) {
  if (statements.size() != 3 || std::ranges::count_if(statements, &Statement::is_state) != 2)
    return;
  const auto move = std::ranges::find_if(statements, &Statement::is_move);
  if (move != statements.end()) std::iter_swap(move, statements.begin() + 1);
}

}  // namespace

Unreadable Interpreter::Fault(std::string_view why) const {
  return {line_.number, fmt::format("{} in {}", why, Quote(line_.text))};
}

Unreadable Interpreter::CannotPlace(const Token& token) const {
  return Fault("cannot place " + Quote(token.text));
}

void Interpreter::Doubt(const Unreadable& doubt) {
  if (!doubt_) doubt_ = doubt;
}

void Interpreter::Pass(int64_t number, std::string_view text, std::string_view remark) {
  if (options_.explain && !text.empty()) add_({.number = number, .text = text, .remark = remark});
}

void Interpreter::BeginPlan(bool retells) {
  add_({.number = line_.number, .begins_plan = true, .retells = retells});
}

void Interpreter::Read(int64_t number, std::string_view text) {
  line_.number = number;
  line_.text = text;
  line_.Clear();
  if (text.empty()) {
    line_.after_blank = true;
    return;
  }
  // As `solve` prints it. It claims nothing.
  constexpr std::string_view kDisclaimer = "(may not be optimal)";
  if (text.ends_with(kDisclaimer)) text.remove_suffix(kDisclaimer.size());

  const bool is_plain = Tokenize(text, tokens_);
  if (!is_plain && !BindNames(model_, tokens_)) Doubt(Fault("a jug has another's capacity"));
  const bool is_count = options_.format == AnswerFormat::kCount;
  if (!is_count) TakeLabels(model_.jugs(), next_label_, tokens_, line_);
  if (line_.label) {
    line_.begins_plan |=
        has_steps_ && has_labels_ && *line_.label <= 1 && *line_.label < next_label_ - 1;
    has_fresh_label_ = has_labels_ = true;
    next_label_ = *line_.label + 1;
  }
  const bool names_by_number =
      options_.format != AnswerFormat::kStates && options_.format != AnswerFormat::kLetters;
  context_.pairs_are_moves =
      model_.jugs() > 2 && !has_states_ && names_by_number && IsOnlyPairs(tokens_);

  for (auto begin = tokens_.begin(); begin != tokens_.end();) {
    auto end = std::ranges::find(begin, tokens_.end(), Role::kPeriod, &Token::role);
    const bool has_label = end != tokens_.end() && end->value == kLabelMark;
    if (end != tokens_.end()) ++end;
    ReadSentence({begin, end});
    has_fresh_label_ |= has_label;
    begin = end;
  }
  // The amounts of one state may have a line each.
  if (!line_.statements.empty()) FlushHoldings();
  PutMoveBetweenStates(line_.statements);
  Deliver(is_plain);
}

void Interpreter::ReadSentence(std::span<const Token> tokens) {
  const Cues cues = CuesOf(tokens);
  const bool has_words = std::ranges::any_of(tokens, &Token::IsWord);
  context_.is_prose = (cues & cue::kProse) != 0;
  const size_t amounts_before = line_.amounts.size();
  ParseSentence(tokens, context_, line_.amounts, sentence_);

  // "-1", or "Steps: -1".
  const bool is_minus_one = tokens.back().value == -1 && !context_.is_prose &&
                            std::ranges::count(tokens, Role::kNumber, &Token::role) == 1 &&
                            tokens.back().Is(Role::kNumber);
  line_.says_impossible |= is_minus_one;
  const bool is_read = !is_minus_one && (cues == 0 || AcceptsTone(tokens, cues));
  if (is_read && options_.format == AnswerFormat::kCount) return ReadCount(tokens);
  const bool is_early = !has_steps_ && line_.statements.empty();
  if (is_early && !sentence_.has_move && RenamesAJug(model_, tokens))
    Doubt(Fault("a jug has another's capacity"));
  bool is_remark = !is_read;
  if (is_early && (cues & cue::kNotation) != 0 && !sentence_.has_move && !options_.strict) {
    if (auto order = OrderOfJugs(model_, tokens); !order.empty()) {
      order_ = std::move(order);
      is_remark |= std::ranges::is_permutation(std::span(line_.amounts).subspan(amounts_before),
                                               model_.capacities);
    }
  }
  if (is_remark || (has_words && !line_.label &&
                    OnlyStatesThePuzzle(model_, tokens, sentence_, line_.amounts, !is_early))) {
    line_.amounts.resize(amounts_before);
    return;
  }
  if (sentence_.misfit != nullptr || sentence_.loose != nullptr || context_.is_prose ||
      sentence_.names_jug)
    WeighLeftovers(tokens, cues);
  AddSayings(has_words, cues);
  const bool is_about_plan = !HasRole(tokens, Role::kUnknown, Role::kOther) &&
                             (cues & (cue::kCounter | cue::kQualifier | cue::kSetup)) == 0;
  if (is_about_plan && !sentence_.claims.empty()) {
    line_.claims.insert(line_.claims.end(), sentence_.claims.begin(), sentence_.claims.end());
    const bool counts_pours = context_.is_prose && model_.moves.kinds().fill &&
                              std::ranges::count(tokens, "pours", &Token::text) > 0;
    if (sentence_.names_jug || counts_pours || (cues & cue::kElsewhere) != 0)
      Doubt(Fault("it is not clear what the number counts"));
  }
  line_.is_prose |= context_.is_prose;
  line_.ends_plan |= has_words && HasRole(tokens, Role::kSuccess);
}

void Interpreter::ReadCount(std::span<const Token> tokens) {
  line_.amounts.clear();
  const size_t before = line_.claims.size();
  line_.claims.insert(line_.claims.end(), sentence_.claims.begin(), sentence_.claims.end());
  const Cues cues = CuesOf(tokens);
  const bool takes_any_number = sentence_.claims.empty() && !sentence_.has_move &&
                                (cues & (cue::kCounter | cue::kSetup)) == 0;
  bool is_plain = (cues & (cue::kChoice | cue::kQualifier | cue::kNot | cue::kAlarm)) == 0 &&
                  !HasRole(tokens, Role::kFraction);
  for (Cursor words(tokens); !words.Is(Role::kEnd); words.Skip()) {
    const bool is_label = words[-1].Is(Role::kHeading) && words[1].Is(Role::kColon);
    if (!words.Is(Role::kNumber) || words[0].has_unit || is_label) continue;
    is_plain &= !words[-1].Has(cue::kRough) && !words[-2].Has(cue::kRough) &&
                !words[-1].Is(Role::kStrayMark) && words[-1].text != ">";
    if (!takes_any_number) continue;
    is_plain &= !words[-1].Is(Role::kUnknown) || !words[1].Is(Role::kColon);
    const bool is_answer = words[-2].Is(Role::kHeading) && words[-1].Is(Role::kIs);
    line_.claims.push_back({is_answer ? Claim::Kind::kCost : Claim::Kind::kNumber,
                            static_cast<uint64_t>(words[0].value)});
  }
  if (!is_plain && line_.claims.size() > before) throw Fault("the count is not plainly stated");
}

// False if the sentence is to be passed over.
bool Interpreter::AcceptsTone(std::span<const Token> tokens, Cues cues) {
  const Tone tone = ToneOf(model_, tokens);
  const bool has_begun = has_steps_ || !line_.statements.empty();
  if (tone == Tone::kHedged) throw Fault("the answer hedges, asks or takes something back");
  if ((cues & cue::kAlarm) != 0) {
    if (has_begun) throw Fault("the answer reports a failure");
    if (!not_final_) not_final_ = Fault("the answer reports a failure");
  }
  if ((cues & cue::kRules) != 0 && !has_begun &&
      (sentence_.has_move || tokens.back().Is(Role::kColon)))
    Doubt(Fault("the moves may only be the rules"));
  if (tone == Tone::kPossible && !not_final_)
    not_final_ = Fault("the answer also says that there is a solution");
  if (sentence_.has_move || has_begun) {
    if ((cues & cue::kVague) != 0 && (sentence_.has_move || (cues & cue::kCounter) == 0))
      throw Fault("a move is left vague");
    if ((cues & cue::kAgain) != 0 && sentence_.sayings.empty())
      Doubt(Fault("moves may be repeated"));
  }
  if (tone == Tone::kPlain || tone == Tone::kPossible) {
    // "until A is empty or B is full" is the rule, and no choice.
    const auto choice =
        std::ranges::find_if(tokens, [](const Token& token) { return token.Has(cue::kChoice); });
    if (sentence_.has_move && choice != tokens.end() &&
        !HasRole({tokens.begin(), choice}, Role::kUntil))
      throw Fault("a move is one of a choice");
    return true;
  }
  if (sentence_.has_move || (has_begun && (tone == Tone::kNegative || tone == Tone::kUnclear ||
                                           sentence_.has_state || sentence_.misfit != nullptr))) {
    throw Fault(tone == Tone::kConditional ? "a step is only supposed" : "a step is negated");
  }
  if (options_.strict && tone != Tone::kImpossible && has_begun) throw CannotPlace(tokens[0]);
  line_.says_impossible |= tone == Tone::kImpossible;
  if (tone == Tone::kUnclear && !unclear_denial_)
    unclear_denial_ = Fault("the answer may say that there is no solution");
  if (tone != Tone::kImpossible && !first_skipped_)
    first_skipped_ = Fault("there is no plan, and no plain denial of one,");
  return false;
}

void Interpreter::WeighLeftovers(std::span<const Token> tokens, Cues cues) {
  const bool is_step = sentence_.has_move || sentence_.has_state;
  const bool has_begun = has_steps_ || !line_.statements.empty() || line_.label;
  const Token* odd = sentence_.misfit != nullptr ? sentence_.misfit : sentence_.loose;
  if (options_.strict && (has_begun || is_step)) {
    const auto prose =
        std::ranges::find_if(tokens, [](const Token& token) { return token.Has(cue::kProse); });
    throw CannotPlace(odd != nullptr ? *odd : prose != tokens.end() ? *prose : tokens[0]);
  }
  if (!first_skipped_ && sentence_.sayings.empty())
    first_skipped_ = CannotPlace(odd != nullptr ? *odd : tokens[0]);
  // Without words, or beside a state, a jug or a number with no place is a damaged step.
  const bool has_words = std::ranges::any_of(tokens, &Token::IsWord);
  if (!has_words && (odd != nullptr || sentence_.names_jug))
    throw CannotPlace(odd != nullptr ? *odd : tokens[0]);
  if (odd == nullptr || (!is_step && (cues & cue::kCounter) != 0 && !sentence_.names_jug)) return;

  if (sentence_.misfit == nullptr && !is_step && !line_.label && IsSmallTalk(tokens)) return;

  // A state vouches for the words beside it. Before the plan, a verb may only tell the rules.
  const bool opens = odd == &tokens[0] && (cues & (cue::kSetup | cue::kAside)) == 0;
  const bool is_vouched_for = sentence_.has_state && odd->IsWord();
  if (sentence_.misfit != nullptr && !is_vouched_for &&
      (has_begun || is_step || (opens && (odd->IsVerb() || tokens.size() < 6))))
    throw CannotPlace(*odd);
  if (has_begun || is_step) return Doubt(CannotPlace(*odd));
  if ((sentence_.names_jug || sentence_.misfit != nullptr) && (cues & cue::kSetup) == 0 &&
      !early_doubt_)
    early_doubt_ = CannotPlace(*odd);
}

void Interpreter::AddSayings(bool has_words, Cues cues) {
  const bool is_lone = sentence_.sayings.size() == 1;
  bool is_first_move = true;
  for (Saying& saying : sentence_.sayings) {
    Statement& statement = saying.statement;
    if (statement.kind == Statement::Kind::kHolding) {
      if (!saying.holding.has_verb || (cues & cue::kAside) == 0) AddHolding(saying.holding);
      continue;
    }
    if (!holdings_.empty()) FlushHoldings();
    if (statement.is_move()) {
      // A heading, "Fill B", and its text, "We fill B from the tap".
      const bool narrates = (cues & cue::kNarrator) != 0;
      const bool changes_voice =
          std::exchange(narrated_, narrates) != narrates && (cues & cue::kAgain) == 0;
      statement.move.may_restate = !std::exchange(has_fresh_label_, false) &&
                                   (has_labels_ || changes_voice) && is_first_move;
      is_first_move = false;
    } else {
      statement.restates = has_words && is_lone && !line_.label;
      statement.may_be_aim = statement.restates && HasRole(tokens_, Role::kFinal);
      if (!order_.empty()) {
        statement.names_at = std::ssize(line_.names);
        line_.names.insert(line_.names.end(), order_.begin(), order_.end());
      }
      const bool is_first = !has_steps_ && line_.statements.empty() && is_lone;
      if (is_first &&
          AreCapacities(model_, std::span(line_.amounts).subspan(statement.amounts_at)) &&
          !line_.label)
        continue;
    }
    line_.statements.push_back(statement);
  }
}

void Interpreter::AddHolding(const Holding& holding) {
  if (std::ranges::count(holdings_, holding.jug, &Holding::jug) > 0 ||
      (!holdings_.empty() && holdings_[0].jug.kind != holding.jug.kind))
    FlushHoldings();
  holdings_.push_back(holding);
  if (std::ssize(holdings_) < model_.jugs()) return;
  const Statement state{.restates = holding.has_verb ||
                                    HasRole(tokens_, Role::kFinal, Role::kSuccess, Role::kHeading),
                        .amounts_at = line_.amounts.size(),
                        .names_at = std::ssize(line_.names)};
  for (const Holding& part : std::exchange(holdings_, {})) {
    line_.amounts.push_back(part.amount);
    line_.names.push_back(part.jug);
  }
  const auto amounts = std::span(line_.amounts).subspan(state.amounts_at);
  const bool is_early = !has_steps_ && line_.statements.empty() && !has_fresh_label_;
  // "A holds 3 and B holds 5" introduces the jugs.
  if (is_early && (holding.has_verb ? !std::ranges::is_permutation(amounts, model_.start)
                                    : AreCapacities(model_, amounts)))
    return;
  line_.statements.push_back(state);
}

void Interpreter::FlushHoldings() {
  for (const Holding& holding : std::exchange(holdings_, {})) {
    if (!has_steps_ && line_.statements.empty()) continue;
    line_.statements.push_back({.kind = Statement::Kind::kHolding,
                                .amounts_at = line_.amounts.size(),
                                .names_at = std::ssize(line_.names)});
    line_.amounts.push_back(holding.amount);
    line_.names.push_back(holding.jug);
  }
}

void Interpreter::Deliver(bool is_plain) {
  const bool has_step = !line_.statements.empty();
  const bool has_state = std::ranges::any_of(line_.statements, &Statement::is_state);
  if (has_state && has_pairs_)
    throw Unreadable(line_.number, "states follow lines with too few amounts");
  if (has_step && !has_steps_ && early_doubt_ && !has_labels_ && !has_state) Doubt(*early_doubt_);

  // "6 19" is a step, unless moves in words follow: then it is their number and their cost.
  if (first_numbers_ && has_step) {
    AnswerLine first = *std::exchange(first_numbers_, std::nullopt);
    const Statement told = first.statements[0];
    if (line_.statements[0].is_move() && !is_plain) {
      const auto numbers =
          told.is_move() ? std::vector{told.move.from.value, told.move.to.value} : first.amounts;
      first.statements.clear();
      first.claims = {{Claim::Kind::kLength, static_cast<uint64_t>(numbers[0])}};
      if (numbers.size() > 1)
        first.claims.push_back({Claim::Kind::kCost, static_cast<uint64_t>(numbers[1])});
    } else if (told.is_move() && line_.statements[0].is_state()) {
      throw Unreadable(first.number, "the line has too few amounts");
    }
    add_(first);
  }
  if (!has_content_ && is_plain && line_.statements.size() == 1 && tokens_.size() <= 2 &&
      !line_.label && line_.amounts != model_.start) {
    first_numbers_ = line_;
    first_text_ = line_.text;
    first_numbers_->text = first_text_;
  } else {
    has_states_ |= has_state;
    has_pairs_ |= context_.pairs_are_moves && has_step && !has_state && is_plain && !line_.label;
    add_(line_);
  }
  says_impossible_ |= line_.says_impossible;
  has_content_ |= has_step || !line_.claims.empty() || line_.says_impossible;
  has_steps_ |= has_step;
  line_.after_blank = false;
  line_.continues = has_step && !tokens_.empty() && tokens_.back().Is(Role::kArrow);
}

void Interpreter::Finish() {
  if (first_numbers_) add_(*first_numbers_);
  line_.Clear();
  line_.text = {};
  FlushHoldings();
  if (!line_.statements.empty()) add_(line_);
  if (unclear_denial_ && has_steps_) doubt_ = unclear_denial_;
  if (not_final_ && says_impossible_) throw Unreadable(*not_final_);
  if (first_skipped_ && !has_content_) throw Unreadable(*first_skipped_);
}

}  // namespace decant
