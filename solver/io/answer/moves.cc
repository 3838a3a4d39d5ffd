#include "io/answer/moves.h"

#include <vector>

#include "io/answer/names.h"

namespace decant {
namespace {

class MoveParser {
 public:
  MoveParser(Cursor& words, const MoveContext& context)
      : words_(words), context_(context), jugs_(context.model.jugs()) {}

  std::optional<ReadMove> Parse() {
    has_verb_ = words_[0].IsVerb() || words_.Is(Role::kMove);
    if (words_.Is(Role::kFill, Role::kEmpty)) verb_ = words_[0].role;
    if (has_verb_) words_.Skip();
    // A planner's "pour-until-full".
    while (has_verb_ && words_[0].text == "-" && words_[1].IsWord() &&
           words_[1].text.data() == words_[0].text.end())
      words_.Skip(words_[1].Is(Role::kUntil, Role::kEmpty, Role::kFiller, Role::kJug) ? 2 : 1);
    // "FILL: A", but not "Pour: (3, 2)".
    if (words_.Is(Role::kColon) && words_.RunAt(words_[1].Is(Role::kOpen) ? 2 : 1).numbers < 2)
      words_.Skip();
    ptrdiff_t end = words_.at();
    while (TakeWord()) {
      is_prose_ |= words_[-1].Is(Role::kArticle);
      if (words_[-1].Is(Role::kMention, Role::kNumber, Role::kIt, Role::kOther, Role::kTap,
                        Role::kOut, Role::kEmpty))
        end = words_.at();
    }
    const bool is_cut_short =
        words_.Is(Role::kUnknown, Role::kFraction, Role::kStrayMark) && !HasAllJugs();
    words_.Skip(end - words_.at());
    if (is_cut_short || !Assign() || !FillGaps()) return std::nullopt;
    return read_;
  }

 private:
  using NameKind = JugMention::Kind;

  struct Argument {
    Role preposition;
    const Token* token;
  };

  bool HasAllJugs() const {
    const auto named = std::ranges::count_if(
        arguments_, [&](const Argument& argument) { return !IsAmount(argument); });
    return named >= (verb_ == Role::kPour && !goes_out_ && !comes_in_ ? 2 : 1);
  }

  // Whether the numbers here are a state, which is no part of the move.
  bool IsAtState(ptrdiff_t ahead) const {
    if (jugs_ == 1)
      return HasAllJugs() && preposition_ != Role::kWith && words_[ahead].Is(Role::kNumber);
    const int64_t numbers = words_.RunAt(ahead).numbers;
    const bool is_bracketed = words_[ahead - 1].Is(Role::kOpen);
    if (numbers < jugs_) return false;
    return HasAllJugs() ||
           (is_bracketed && (!arguments_.empty() || verb_ != Role::kPour || numbers > 2));
  }

  bool IsJugAt(ptrdiff_t ahead) const {
    const Token& token = words_[ahead];
    return token.Is(Role::kMention, Role::kArticle, Role::kTap) ||
           (token.Is(Role::kNumber) && !IsAtState(ahead));
  }

  bool HasLater(Role role) const {
    ptrdiff_t ahead = 1;
    while (!words_[ahead].Is(role, Role::kEnd, Role::kAnd, Role::kUntil, Role::kSeparator)) ++ahead;
    return words_[ahead].Is(role);
  }

  // False at the end of the move.
  bool TakeWord() {
    const Token& word = words_[0];
    const bool is_awaited = preposition_ != Role::kEnd || !HasAllJugs();
    switch (word.role) {
      case Role::kFrom:
      case Role::kTo:
      case Role::kWith:
        preposition_ = word.role;
        break;
      case Role::kUse:
        preposition_ = Role::kWith;
        break;
      case Role::kIn:
        preposition_ = HasLater(Role::kTo) || verb_ == Role::kEmpty ? Role::kFrom : Role::kTo;
        break;
      case Role::kArrow:
        if (!IsJugAt(1) ||
            (HasAllJugs() && (verb_ == Role::kPour || words_[2].Is(Role::kColon, Role::kHolds))))
          return false;
        if (!arguments_.empty() || comes_in_) preposition_ = Role::kTo;
        break;
      case Role::kSeparator:
        if (HasAllJugs() ||
            !(IsJugAt(1) || words_[1].Is(Role::kTo) ||
              (words_[1].Is(Role::kFrom, Role::kJug) && words_[2].Is(Role::kColon))))
          return false;
        break;
      case Role::kEmpty:  // "the empty jug", "down the drain"
        if (!words_[-1].Is(Role::kArticle, Role::kFiller) || words_[-2].Is(Role::kAnd))
          return false;
        if (words_[1].Is(Role::kMention) && !is_awaited) return false;
        goes_out_ |= !words_[1].Is(Role::kMention, Role::kJug);
        break;
      case Role::kFill:  // "to the top"
        if (!words_[-1].Is(Role::kArticle)) return false;
        break;
      case Role::kPour:  // "fill A by pouring from B"
        if (words_[-1].text != "by") return false;
        break;
      case Role::kOut:
        goes_out_ = true;
        break;
      case Role::kTap:
        (verb_ == Role::kFill || preposition_ == Role::kFrom ||
                 (arguments_.empty() && (HasLater(Role::kTo) || words_[1].Is(Role::kArrow)))
             ? comes_in_
             : goes_out_) = true;
        preposition_ = Role::kEnd;
        break;
      case Role::kNumber:
        if (IsAtState(0) || (!is_awaited && !IsTrailingAmount())) return false;
        Add(word);
        break;
      case Role::kMention:
      case Role::kIt:
      case Role::kOther:
        if (!is_awaited ||
            (HasAllJugs() && words_[1].Is(Role::kColon, Role::kHolds) && verb_ == Role::kPour))
          return false;
        if (!word.Is(Role::kOther) || !words_[1].Is(Role::kMention)) Add(word);
        break;
      case Role::kColon:  // "pour(from=A, to=B)"
        if (!words_[-1].Is(Role::kJug, Role::kFrom, Role::kTo) || !is_awaited) return false;
        break;
      case Role::kOpen:
        if (HasAllJugs() && !words_[1].Is(Role::kNumber)) return false;
        break;
      case Role::kIs:  // "what is left"
      case Role::kClose:
        if (HasAllJugs() || (word.Is(Role::kIs) && !words_[-1].Is(Role::kWater, Role::kArticle)))
          return false;
        break;
      case Role::kUnknown:
        if (!word.text.ends_with("ly")) return false;
        break;
      case Role::kHeading:  // "all the way"
        if (!words_[-1].Is(Role::kArticle)) return false;
        break;
      default:
        if (!word.Is(Role::kFiller, Role::kArticle, Role::kWater, Role::kJug, Role::kUnit))
          return false;
    }
    words_.Skip();
    return true;
  }

  // "(5)", or a last lone number. A planner's "[1.000]" is a duration.
  bool IsTrailingAmount() const {
    return words_[0].text.find('.') == std::string_view::npos &&
           words_[1].Is(Role::kEnd, Role::kClose, Role::kColon, Role::kPeriod) &&
           (words_[-1].Is(Role::kOpen) || !words_[1].Is(Role::kClose) || has_verb_);
  }

  void Add(const Token& token) {
    const bool is_extra = token.Is(Role::kNumber) && HasAllJugs() &&
                          (preposition_ == Role::kEnd || preposition_ == Role::kWith ||
                           (verb_ == Role::kFill && preposition_ == Role::kTo));
    arguments_.push_back({is_extra ? Role::kUnit : preposition_, &token});
    preposition_ = Role::kEnd;
    // "pour 5 from A to B" and "pour 5 litres of water into the small jug".
    Argument& first = arguments_[0];
    if (arguments_.size() != 2 || is_extra || !first.token->Is(Role::kNumber) ||
        first.preposition != Role::kEnd || !has_verb_)
      return;
    const Role second = arguments_[1].preposition;
    const bool names_otherwise = token.Is(Role::kMention, Role::kIt, Role::kOther) &&
                                 (first.token->has_unit || token.naming == NameKind::kLetter);
    // "Pour 5L into the 3L jug"
    if (second == Role::kTo && token.naming == NameKind::kCapacity &&
        token.value != first.token->value && (first.token + 1)->Is(Role::kTo, Role::kArrow) &&
        IsACapacity(context_.model, first.token->value)) {
      read_.is_guess = true;
      return;
    }
    if (verb_ == Role::kFill ? second == Role::kTo && names_otherwise
                             : second == Role::kFrom || names_otherwise)
      first.preposition = Role::kUnit;
  }

  static bool IsAmount(const Argument& argument) { return argument.preposition == Role::kUnit; }

  JugMention JugOf(const Token& token) {
    if (token.Is(Role::kMention)) return MentionOf(token);
    if (token.Is(Role::kNumber))
      return {token.has_unit ? NameKind::kCapacity : NameKind::kNumber, token.value};
    const bool has_named_side = std::ranges::any_of(arguments_, [](const Argument& other) {
      return !IsAmount(other) && other.token->Is(Role::kMention, Role::kNumber);
    });
    if (token.Is(Role::kOther) || (has_named_side && jugs_ == 2)) return {NameKind::kOther};
    read_.is_guess = true;
    is_lost_ |= context_.topic.kind == NameKind::kNone;
    return context_.topic;
  }

  bool Assign() {
    StatedMove& move = read_.move;
    for (const Argument& argument : arguments_) {
      if (IsAmount(argument)) {
        if (std::exchange(move.amount, argument.token->value)) return false;
        move.may_be_cost = (argument.token - 1)->Is(Role::kOpen) && !argument.token->has_unit;
        continue;
      }
      const bool is_first = move.from.kind == NameKind::kNone && move.to.kind == NameKind::kNone;
      const bool is_target =
          argument.preposition == Role::kTo ||
          (argument.preposition == Role::kEnd &&
           (verb_ == Role::kFill ? is_first : move.from.kind != NameKind::kNone));
      JugMention& side = is_target ? move.to : move.from;
      if (side.kind != NameKind::kNone) return false;
      side = JugOf(*argument.token);
    }
    return !is_lost_;
  }

  // Supplies the side that goes without saying.
  bool FillGaps() {
    StatedMove& move = read_.move;
    const auto lacks = [](const JugMention& side) { return side.kind == NameKind::kNone; };
    JugMention& subject = verb_ == Role::kFill && lacks(move.to) ? move.to : move.from;
    if (lacks(subject) && !comes_in_) subject = context_.subject;
    if (lacks(verb_ == Role::kFill ? move.to : move.from) &&
        (verb_ != Role::kPour || lacks(move.to)))
      return false;
    if (verb_ == Role::kPour && !(lacks(move.to) && goes_out_) && !comes_in_ &&
        (lacks(move.from) || lacks(move.to))) {
      if (!has_verb_ || (jugs_ != 2 && lacks(move.to))) return false;
      // "Pour 2 litres into B" may draw on the tap, and "pour A" may be cut short.
      read_.is_guess = true;
      (lacks(move.from) ? move.from : move.to) =
          jugs_ == 2 ? JugMention{NameKind::kOther} : context_.topic;
      if (lacks(move.from)) return false;
    }
    // Without a tap, "fill the small jug" leaves unsaid which jug it is filled from.
    read_.is_guess |= verb_ == Role::kFill && lacks(move.from) && !comes_in_ && is_prose_ &&
                      !context_.model.moves.kinds().fill;
    const auto is_named = [&](const JugMention& side) {
      return !lacks(side) && side.kind != NameKind::kOther;
    };
    const auto is_vague = [&](const JugMention& side, const JugMention& opposite) {
      return (side.kind == NameKind::kRank && side.value < 0) ||
             (side.kind == NameKind::kOther && (jugs_ != 2 || !is_named(opposite)));
    };
    return !is_vague(move.from, move.to) && !is_vague(move.to, move.from);
  }

  Cursor& words_;
  const MoveContext& context_;
  const int jugs_;
  Role verb_ = Role::kPour;
  Role preposition_ = Role::kEnd;  // The one that awaits its jug.
  std::vector<Argument> arguments_;
  ReadMove read_;
  bool has_verb_ = false;
  bool is_prose_ = false;
  bool goes_out_ = false;
  bool comes_in_ = false;
  bool is_lost_ = false;
};

}  // namespace

std::optional<ReadMove> ParseMove(Cursor& words, const MoveContext& context) {
  return MoveParser(words, context).Parse();
}

}  // namespace decant
