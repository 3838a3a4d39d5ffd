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
    case kLargest: case kSmallest: case kMiddle: return NameByRank(action);
    case kOrdinal: return Name(Mention::kOrdinal, token.value - (IsNumber(token) ? 1 : 0));
    case kIt:  // In "Fill B and pour it into A" there is nothing else that it could be.
      clause.is_faulty |= !just_filled_;
      clause.jug = just_filled_.value_or(JugMention());
      return;
    case kSource: return Name(Mention::kSource, 0);
    case kTarget: return Name(Mention::kTarget, 0);
    case kSame:
      sentence_->statements.push_back(
          {.kind = Kind::kAlias, .jug = clause.jug_before, .other = clause.jug});
      clause.jug = clause.jug_before;
      return;
    case kBack: clause.jug = std::exchange(clause.from, {}); return;
    case kDescribed: clause.described = clause.value; return;
    case kName: clause.names.push_back(clause.jug); return;
    case kSize: return ListSizes(token, clause.sizes);
    case kOrder: return ListSizes(token, clause.order);

    case kMark: clause.mark = place; return;
    case kFrom: clause.from = clause.jug; return;
    case kTo: clause.to = clause.jug; return;
    case kAmount: clause.amount = token.value; return;
    case kAll: clause.is_all = true; return;
    case kPour: case kFill: case kEmpty: return SayMove(action, place);

    case kValue:
      clause.value = token.value;
      sentence_->digits = text_.substr(token.begin, token.end - token.begin);
      return;
    case kSum: return CheckSum(place);
    case kFull: clause.value = Statement::kFull; return;
    case kZero: clause.value = 0; return;
    case kWanted: clause.value = Statement::kGoalAmount; return;
    case kHolds: Say(Kind::kHolding, clause.value).jug = clause.jug; return;
    case kState: return SayState(place);
    case kAllEmpty:
      clause.next_time = has_steps_ ? Time::kSame : Time::kStart;
      Say(Kind::kState, std::ssize(sentence_->amounts));
      return sentence_->amounts.resize(sentence_->amounts.size() + jugs());

    case kNow: clause.time = clause.time == Time::kNext ? Time::kNow : clause.time; return;
    case kEarlier: clause.time = Time::kEarlier; return;
    case kStart: clause.time = Time::kStart; return;
    case kEnd: clause.time = Time::kEnd; return;
    case kAim: is_goal_next_ = true; return;
    case kSaid:
      if (clause.time == Time::kNext && !clause.next_time) clause.next_time = Time::kNow;
      return;
    case kPast: clause.next_time = Time::kEarlier; return;
    case kRemark: clause.time = Time::kSame; return;
    case kResume: clause.time = Time::kNext; return;

    case kIndex:  // With no mark after it, only its place in a sequence shows that it is a label.
      clause.is_faulty |= token.value != last_label_.value_or(-1) + 1 &&
                          (token.value > 1 || token.value == last_label_);
      if (clause.is_faulty) return;
      [[fallthrough]];
    case kLabel:  // A number that ends a step's sentence labels nothing.
      clause.is_faulty |= place + 1 >= tokens_.size() && sentence_->Has(Kind::kMove);
      if (!sentence_->label) sentence_->label = token.value;
      last_label_ = token.value;
      moves_under_label_ = 0;
      return;
    case kHeading: Say(Kind::kHeading); last_label_.reset(); return;
    case kBare:  // Of the negative numbers, only -1 is a denial.
      clause.is_faulty |= IsNumber(token) && token.value != -1;
      Say(Kind::kBareDenial);
      return;
    case kDenial: Say(Kind::kDenial); return;
    case kMoved: Say(Kind::kMoved, clause.value); return;
    case kSomewhere: Say(Kind::kSomewhere, clause.value); return;

    case kMoves: clause.counted = Kind::kMoves; return;
    case kPours: {  // It may leave out the other kinds of move.
      const MoveKinds& kinds = model_.moves.kinds();
      clause.counted = kinds.fill || kinds.empty ? Kind::kVague : Kind::kMoves;
      return;
    }
    case kSteps: if (clause.counted != Kind::kLength) clause.counted = Kind::kSteps; return;
    case kLength: clause.counted = Kind::kLength; return;
    case kCost: clause.counted = Kind::kCost; return;
    case kVague: clause.counted = Kind::kVague; return;
    case kNumber:  // After a prompt, it may be what the user typed.
      clause.counted = clause.is_prompted ? Kind::kVague : Kind::kNumber;
      return;
    case kSolutions: clause.counted = Kind::kSolutions; return;
    case kDigest: clause.counted = Kind::kDigest; return;
    case kPrompted: clause.is_prompted = true; return;
    case kClaim: {
      static const WordSet& kLeast = Grammar().Set("Least");
      Statement& claim = Say(std::exchange(clause.counted, Kind::kNumber), clause.value);
      claim.is_least = HasWordOf(kLeast, place);
      // "Optimal solutions: 1" counts only some of those that are listed.
      clause.is_faulty |= claim.kind == Kind::kSolutions && HasWordOf(kLeast, tokens_.size());
    }
  }
  // clang-format on
}

void Parser::Name(JugMention::Kind kind, int64_t value) {
  clause_.jug_before = std::exchange(clause_.jug, {kind, value});
  if (jugs() > 2 && just_filled_ != clause_.jug) just_filled_.reset();
  if (const auto held = std::exchange(clause_.described, {})) {
    sentence_->statements.push_back(
        {.kind = Kind::kHolding, .time = Time::kSame, .value = *held, .jug = clause_.jug});
  }
}

// "The big jug" names one only if no other is as big. Beside a vessel, it could be either.
void Parser::NameByRank(Action rank) {
  State sizes = sizes_;
  std::ranges::sort(sizes);
  const int64_t size = rank == Action::kLargest    ? sizes.back()
                       : rank == Action::kSmallest ? sizes.front()
                                                   : sizes[sizes.size() / 2];
  clause_.is_faulty |= std::ranges::count(sizes, size) > 1 || size == kUnbounded ||
                       (rank == Action::kMiddle && jugs() != 3);
  Name(JugMention::Kind::kCapacity, size);
}

// The jug that was just named, or the jugs of a tuple such as (5L, 3L).
void Parser::ListSizes(const Token& token, std::vector<JugMention>& list) const {
  // "The small jug of 3 litres" is one jug.
  const bool is_repeated = !list.empty() && list.back() == clause_.jug &&
                           std::ranges::count(sizes_, clause_.jug.value) == 1;
  if (!IsTuple(token) && !is_repeated) list.push_back(clause_.jug);
  if (!IsTuple(token)) return;
  for (int jug = 0; jug < jugs(); ++jug)
    list.push_back({JugMention::Kind::kCapacity, sentence_->amounts[token.value + jug]});
}

Statement& Parser::Say(Kind kind, int64_t value) {
  Statement& statement = sentence_->statements.emplace_back();
  statement.kind = kind;
  statement.time = std::exchange(clause_.next_time, {}).value_or(clause_.time);
  statement.value = value;
  return statement;
}

void Parser::SayMove(Action kind, size_t place) {
  const JugMention from = std::exchange(clause_.from, {});
  const JugMention to = std::exchange(clause_.to, {});
  // Where there is no tap, people write "fill the small jug" for a pour.
  const MoveKinds& kinds = model_.moves.kinds();
  clause_.is_faulty |=
      (kind == Action::kFill ? !kinds.fill : kind == Action::kEmpty && !kinds.empty) &&
      std::max(from.kind, to.kind) >= JugMention::Kind::kOrdinal;
  just_filled_ = kind == Action::kFill ? std::optional(to) : std::nullopt;
  clause_.time = Time::kNext;
  is_goal_next_ = false;
  sentence_->statements.push_back(
      {.kind = Kind::kMove, .time = TimeOfMove(place), .jug = from, .other = to});
  if (const auto amount = std::exchange(clause_.amount, {})) Say(Kind::kMoved, *amount);
  if (std::exchange(clause_.is_all, false) && kind == Action::kPour)
    Say(Kind::kHolding, 0).jug = {JugMention::Kind::kSource};
}

// The same move twice running is an illegal step, unless the second only describes the first. It
// surely does so where a numbered title is followed by other words for it.
Statement::Time Parser::TimeOfMove(size_t place) {
  uint64_t wording = 0;
  for (const Token& token : std::span(tokens_).first(place).subspan(clause_.mark))
    wording = Mix(wording + (IsNumber(token) ? kFirstNumber : token.word));
  const bool is_reworded = std::exchange(last_wording_, wording) != wording;
  const int earlier_moves = last_label_ ? moves_under_label_++ : -1;
  if (is_description_expected_ && !sentence_->Has(Kind::kMove)) return Time::kSame;
  if (earlier_moves == 0 || !is_reworded) return Time::kNext;
  if (earlier_moves != 1) return Time::kNow;
  static const WordSet& kRepetition = Grammar().Set("Repetition");
  const bool follows_colon = clause_.mark > 0 && tokens_[clause_.mark - 1].word == Marks().colon;
  const bool is_apart = !sentence_->Has(Kind::kMove) && !HasWordOf(kRepetition, tokens_.size());
  return follows_colon || is_apart ? Time::kSame : Time::kNow;
}

void Parser::SayState(size_t place) {
  int64_t first = tokens_[place - 1].value;
  if (!IsTuple(tokens_[place - 1])) {
    sentence_->amounts.push_back(first);
    first = std::ssize(sentence_->amounts) - 1;
  }
  if (std::exchange(is_goal_next_, false)) clause_.next_time = Time::kSame;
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
