// What each @action of the grammar does.
#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "answer/parser.h"
#include "base/digest.h"

namespace decant::answer {

void Parser::Act(Action action, size_t place) {
  using enum Action;
  using Mention = JugMention::Kind;
  const Token token = place > 0 ? tokens_[place - 1] : Token();
  Clause& clause = clause_;
  // clang-format off
  switch (action) {
    case kLetter: {
      const int letter = absl::ascii_tolower(text_[token.begin]) - 'a';
      const bool is_variable = letter >= 'x' - 'a' && jugs() <= 3;
      if (is_variable) return Name(Mention::kVariable, letter - ('x' - 'a'));
      return Name(Mention::kLetter, letter);
    }
    case kNumbered: return Name(Mention::kNumber, token.value);
    case kCapacity: return Name(Mention::kCapacity, token.value);
    case kLargest: case kSmallest: case kMiddle: return Name(Mention::kRank, JugOfRank(action));
    case kOrdinal: return Name(Mention::kOrdinal, token.value - (IsNumber(token) ? 1 : 0));
    case kOther: clause.is_faulty |= jugs() != 2; return Name(Mention::kOther, 0);
    case kSource: return Name(Mention::kSource, 0);
    case kTarget: return Name(Mention::kTarget, 0);
    case kIt: return NameTopic();
    case kSame:
      sentence_->statements.push_back(
          {.kind = Kind::kAlias, .jug = clause.jug, .other = clause.jug_before});
      clause.jug = clause.jug_before;
      return;

    case kBack: clause.jug = *std::exchange(clause.from, {}); return;

    case kMark: clause.mark = place; return;
    case kFrom: clause.from = clause.jug; return;
    case kTo: clause.to = clause.jug; return;
    case kAmount: clause.amount = {.kind = Kind::kMoved, .value = token.value}; return;
    case kHeld: clause.amount = {.kind = Kind::kMovedOrHeld, .value = token.value}; return;
    case kAll: clause.is_all = true; return;
    case kAgain: clause.is_again = true; return;
    case kGuess: sentence_->guess = "it is not clear whether this is a step of the plan"; return;
    case kPour: case kFill: case kEmpty: return SayMove(action, place);

    case kValue:
      clause.value = token.value;
      sentence_->digits = text_.substr(token.begin, token.end - token.begin);
      return;
    case kSum: return CheckSum(place);
    case kFull: clause.value = Statement::kFull; return;
    case kZero: clause.value = 0; return;
    case kWanted: clause.value = Statement::kGoalAmount; return;
    case kHolds:
      Say(Kind::kHolding, clause.value).jug = clause.jug;
      // "Until it is full" leaves it open what a later "it" is.
      is_topic_sure_ &= topic_.value == clause.jug.value && topic_.kind == clause.jug.kind;
      if (clause.jug.kind < Mention::kOther) topic_ = clause.jug;
      return;
    case kState: return SayState(place);
    case kAllEmpty:
      clause.next_time = has_steps_ ? Time::kNow : Time::kStart;
      Say(Kind::kState, std::ssize(sentence_->amounts));
      return sentence_->amounts.resize(sentence_->amounts.size() + jugs());
    case kOrder:
      if (!IsTuple(token)) return clause.order.push_back(clause.jug);
      for (int jug = 0; jug < jugs(); ++jug)
        clause.order.push_back({Mention::kCapacity, sentence_->amounts[token.value + jug]});
      return;
    case kSize: Say(Kind::kCapacity, token.value); return;

    case kNow: clause.time = clause.time < Time::kStart ? Time::kNow : clause.time; return;
    case kEarlier: clause.time = Time::kEarlier; return;
    case kStart: clause.time = Time::kStart; return;
    case kEnd: clause.time = Time::kEnd; return;
    case kGoal: clause.next_time = Time::kGoal; return;
    case kSaid:
      if (clause.time == Time::kNext && !clause.next_time) clause.next_time = Time::kNow;
      return;
    case kPast: clause.next_time = Time::kEarlier; return;
    case kLoose: clause.is_loose = true; return;
    case kRemark: case kPlain: clause.is_remark = action == kRemark; return;

    case kIndex:  // With no mark after it, only its place in a sequence shows that it is a label.
      clause.is_faulty |= token.value != last_label_.value_or(-1) + 1 &&
                          (token.value > 1 || token.value == last_label_);
      if (clause.is_faulty) return;
      [[fallthrough]];
    case kLabel:
      if (!sentence_->label) sentence_->label = token.value;
      last_label_ = token.value;
      is_label_unused_ = true;
      return;
    case kHeading: Say(Kind::kHeading); return;
    case kRestart: Say(Kind::kRestart); last_label_.reset(); return;
    case kDenial:  // Of the negative numbers, only -1 is one.
      for (const Token& word : tokens_) clause.is_faulty |= IsNumber(word) && word.value < -1;
      Say(Kind::kDenial);
      return;

    case kMoved: Say(Kind::kMoved, clause.value); return;
    case kSomewhere: clause.is_loose = true; Say(Kind::kSomewhere, clause.value); return;
    case kRoom: clause.is_loose = true; Say(Kind::kRoom, clause.value); return;
    case kTwice: Say(Kind::kInTwoJugs, clause.value); return;
    case kLeast: clause.is_least = true; return;
    case kPours:  // It may leave out the other kinds of move.
      clause.is_loose |= model_.moves.kinds().fill || model_.moves.kinds().empty;
      [[fallthrough]];
    case kMoves: clause.counted = Kind::kMoves; return;
    case kSteps: if (clause.counted != Kind::kLength) clause.counted = Kind::kSteps; return;
    case kLength: clause.counted = Kind::kLength; return;
    case kCost: clause.counted = Kind::kCost; return;
    case kSolutions: clause.counted = Kind::kSolutions; return;
    case kDigest: clause.counted = Kind::kDigest; return;
    case kNumber: clause.counted = Kind::kNumber; return;
    case kPrompted: clause.is_prompted = true; return;
    case kClaim: {
      clause.is_loose |= clause.is_prompted;  // It may be what the user typed.
      const Kind counted = std::exchange(clause.counted, Kind::kNumber);
      const bool is_fewest = std::exchange(clause.is_least, false) && counted < Kind::kCost;
      Say(is_fewest ? Kind::kFewestMoves : counted, clause.value);
    }
  }
  // clang-format on
}

void Parser::Name(JugMention::Kind kind, int64_t value) {
  clause_.jug_before = std::exchange(clause_.jug, {kind, value});
}

void Parser::NameTopic() {
  clause_.is_faulty |= topic_.kind == JugMention::Kind::kNone;
  if (!is_topic_sure_) sentence_->guess = "it is not clear which jug \"it\" is";
  Name(topic_.kind, topic_.value);
}

// "The big jug" names one only if no other is as big.
int64_t Parser::JugOfRank(Action rank) {
  State sizes = model_.capacities;
  std::ranges::sort(sizes);
  const int64_t size = rank == Action::kLargest    ? sizes.back()
                       : rank == Action::kSmallest ? sizes.front()
                                                   : sizes[sizes.size() / 2];
  clause_.is_faulty |=
      std::ranges::count(sizes, size) > 1 || (rank == Action::kMiddle && jugs() != 3);
  return std::ranges::find(model_.capacities, size) - model_.capacities.begin();
}

Statement& Parser::Say(Kind kind, int64_t value) {
  Statement& statement = sentence_->statements.emplace_back();
  statement.kind = kind;
  statement.time = std::exchange(clause_.next_time, {}).value_or(clause_.time);
  statement.is_loose = std::exchange(clause_.is_loose, false) || clause_.is_remark;
  statement.value = value;
  return statement;
}

void Parser::SayMove(Action kind, size_t place) {
  using Mention = JugMention::Kind;
  if (kind == Action::kPour && !clause_.from) {
    if (jugs() == 2) Name(Mention::kOther, 0);
    if (jugs() != 2) NameTopic();
    clause_.from = clause_.jug;
  }
  const JugMention from = std::exchange(clause_.from, {}).value_or(JugMention());
  const JugMention to = std::exchange(clause_.to, {}).value_or(JugMention());
  const JugMention named = kind == Action::kEmpty ? from : to;
  if (kind == Action::kPour && (from.kind == Mention::kNumber) != (to.kind == Mention::kNumber) &&
      from.kind != Mention::kOther)
    sentence_->guess = "a number may be a jug or an amount";
  // Where there is no tap, people write "fill the small jug" for a pour.
  const MoveKinds& kinds = model_.moves.kinds();
  if ((kind == Action::kFill ? !kinds.fill : kind == Action::kEmpty && !kinds.empty) &&
      named.kind >= Mention::kCapacity)
    sentence_->guess = "the move does not say where the water comes from or goes to";
  topic_ = named.kind == Mention::kOther ? JugMention() : named;
  is_topic_sure_ = kind != Action::kPour;

  // The same move twice running is an illegal step, or else a heading and its description.
  uint64_t wording = 0;
  for (size_t at = clause_.mark; at < place; ++at) wording = Mix(wording + tokens_[at].word);
  const bool is_repeated = std::exchange(last_wording_, wording) == wording;
  const bool is_again = std::exchange(clause_.is_again, false) || IsNext(place, "again");
  const Word before = clause_.mark > 0 ? tokens_[clause_.mark - 1].word : kUnknownWord;
  const bool is_new =
      std::exchange(is_label_unused_, false) || (!last_label_ && (is_again || is_repeated));
  clause_.time = Time::kNext;
  sentence_->statements.push_back(
      {.kind = Kind::kMove,
       .time = is_new ? Time::kNext : Time::kNow,
       .is_loose = !last_label_ || before == Marks().comma || (is_again && before != Marks().colon),
       .jug = from,
       .other = to});
  // After "until it is full", the amount or "all" is only what there was to pour.
  const bool is_bounded = IsNext(place, "until");
  if (clause_.amount && is_bounded) clause_.amount->kind = Kind::kMovedOrHeld;
  if (clause_.amount) sentence_->statements.push_back(*std::exchange(clause_.amount, {}));
  if (std::exchange(clause_.is_all, false) && !is_bounded && kind == Action::kPour)
    sentence_->statements.push_back(
        {.kind = Kind::kHolding, .is_loose = true, .jug = {Mention::kSource}});
}

bool Parser::IsNext(size_t place, std::string_view word) const {
  const Token* next = place < tokens_.size() ? &tokens_[place] : nullptr;
  return next != nullptr && text_.substr(next->begin, next->end - next->begin) == word;
}

void Parser::SayState(size_t place) {
  int64_t first = tokens_[place - 1].value;
  if (!IsTuple(tokens_[place - 1])) {
    sentence_->amounts.push_back(first);
    first = std::ssize(sentence_->amounts) - 1;
  }
  Statement& state = Say(Kind::kState, first);
  state.follows_arrow = place > 1 && tokens_[place - 2].word == Marks().arrow;
}

void Parser::CheckSum(size_t place) {
  // Doubles cannot overflow, and are exact for any amount that a jug can hold.
  double sum = 0;
  auto term = static_cast<double>(tokens_[clause_.mark].value);
  for (size_t at = clause_.mark + 1; at + 2 < place; at += 2) {
    const auto next = static_cast<double>(tokens_[at + 1].value);
    if (tokens_[at].word == Marks().times) {
      term *= next;
    } else {
      sum += std::exchange(term, tokens_[at].word == Marks().plus ? next : -next);
    }
  }
  clause_.value = tokens_[place - 1].value;
  clause_.is_faulty |= sum + term != static_cast<double>(clause_.value);
}

}  // namespace decant::answer
