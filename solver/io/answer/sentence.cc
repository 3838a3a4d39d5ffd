#include "io/answer/sentence.h"

#include <utility>

#include "base/text.h"
#include "io/answer/moves.h"
#include "io/answer/names.h"

namespace decant {
namespace {

class SentenceParser {
 public:
  SentenceParser(std::span<const Token> tokens, SentenceContext& context,
                 std::vector<int64_t>& amounts, Sentence& sentence)
      : words_(tokens),
        context_(context),
        jugs_(context.model.jugs()),
        amounts_(amounts),
        sentence_(sentence) {}

  void Parse() {
    while (!words_.Is(Role::kEnd)) {
      const ptrdiff_t before = words_.at();
      ParseItem();
      if (words_.at() == before) words_.Skip();
    }
  }

 private:
  void Misfit() {
    if (sentence_.misfit == nullptr) sentence_.misfit = &words_[0];
  }
  void Loose() {
    if (sentence_.loose == nullptr) sentence_.loose = &words_[0];
  }

  void ParseItem() {
    switch (words_[0].role) {
      case Role::kNumber:
        return ParseNumbers();
      case Role::kMention:
        return ParseMention();
      case Role::kPour:
      case Role::kFill:
      case Role::kEmpty:
      case Role::kMove:
        return ParseVerb();
      case Role::kMovesNoun:
      case Role::kSizeNoun:
      case Role::kCostNoun:
      case Role::kSolutionsNoun:
      case Role::kTotalNoun:
        return ParseNounThenNumber();
      case Role::kDigest:
        return sentence_.claims.push_back(
            {Claim::Kind::kDigest, static_cast<uint64_t>(words_[0].value)});
      case Role::kClose:  // The end of a list of states, within a list of them.
        ends_list_ |=
            words_[-1].Is(Role::kClose) && words_[2].Is(Role::kOpen) && words_[3].Is(Role::kOpen);
        return;
      case Role::kTap:
        if (words_[1].Is(Role::kArrow, Role::kTo) && words_[2].Is(Role::kMention, Role::kNumber) &&
            !TryMove({}))
          Misfit();
        return;
      case Role::kIt:  // "Use it to fill B"
        if (!words_[-1].Is(Role::kUse) || !words_[2].IsVerb()) return;
        Loose();
        words_.Skip(2);
        if (!TryMove(jugs_ == 2 ? JugMention{JugMention::Kind::kOther} : context_.topic)) Misfit();
        return;
      case Role::kLeast:
        says_least_ = true;
        return;
      case Role::kUntil:
        in_clause_ = true;
        return;
      case Role::kAnd:
        in_clause_ = false;
        return;
      case Role::kUnknown:
        return SeemsAVerb() ? Misfit() : Loose();
      case Role::kStrayMark:
        return words_[-1].Is(Role::kMention) || words_[1].Is(Role::kMention) ? Misfit() : Loose();
      case Role::kFraction:
        return context_.is_prose ? Loose() : Misfit();
      default:
        return;
    }
  }

  // An unknown word that opens a clause and acts on a jug, as in "then spill C".
  bool SeemsAVerb() const {
    ptrdiff_t back = -1;
    while (words_[back].Is(Role::kFiller, Role::kFinal)) --back;
    if (!words_[back].Is(Role::kEnd, Role::kAnd, Role::kSeparator, Role::kColon) ||
        words_[0].text.ends_with("ly"))
      return false;
    ptrdiff_t ahead = 1;
    while (words_[ahead].Is(Role::kArticle, Role::kFiller, Role::kFrom, Role::kOut, Role::kOpen) &&
           !words_[ahead].Has(cue::kSetup))
      ++ahead;
    const Token& object = words_[ahead];
    const bool edits_plan =
        object.Is(Role::kStep, Role::kMove) && context_.topic.kind != JugMention::Kind::kNone;
    return (object.Is(Role::kMention, Role::kIt, Role::kWater) || object.has_unit || edits_plan) &&
           !words_[ahead + 1].Is(Role::kHolds, Role::kIs, Role::kColon);
  }

  // "2*5 - 2*3 = 4"
  bool SkipSum() {
    constexpr ptrdiff_t kLongestSum = 16;
    ptrdiff_t end = 0;
    while (end < kLongestSum && (words_[end].Is(Role::kNumber) || words_[end].value == '-')) ++end;
    if (words_[end].text != "=" || !words_[end + 1].Is(Role::kNumber)) return false;
    words_.Skip(end + 2);
    return true;
  }

  // "0/3, 5/5" gives each jug's amount and capacity.
  bool ParseShares() {
    for (ptrdiff_t jug = 0; jug < jugs_; ++jug) {
      const ptrdiff_t at = 4 * jug;
      if (words_[at + 1].text != "/" || !words_[at].Is(Role::kNumber) ||
          !words_[at + 2].Is(Role::kNumber) ||
          words_[at + 2].value != context_.model.capacities[jug] ||
          (jug > 0 && !words_[at - 1].Is(Role::kSeparator)))
        return false;
    }
    if (words_[-1].Is(Role::kSeparator) && words_[-2].Is(Role::kNumber)) return false;
    sentence_.sayings.push_back({{.amounts_at = amounts_.size()}});
    for (ptrdiff_t jug = 0; jug < jugs_; ++jug) amounts_.push_back(words_[4 * jug].value);
    sentence_.has_state = true;
    words_.Skip(4 * jugs_ - 1);
    return true;
  }

  void ParseNumbers() {
    if (words_[1].value == '/' && ParseShares()) return;
    const Cursor::Run run = words_.RunAt();
    const Token& next = words_[run.tokens];
    if (run.numbers == 1 && ParseLoneNumber()) return;
    if (!next.Is(Role::kClose, Role::kArrow) && SkipSum()) return;
    if (run.numbers == 2 && context_.pairs_are_moves) {
      const auto jug = [&](ptrdiff_t at) {
        return JugMention{JugMention::Kind::kNumber, words_[at].value};
      };
      AddMove({jug(0), jug(run.tokens - 1)});
      return words_.Skip(run.tokens);
    }
    if (words_[-1].Is(Role::kOpen) && Lower(words_[-2].text) == "gcd")
      return words_.Skip(run.tokens);
    // "2, 4 or 6"
    const bool is_series = context_.is_prose && (next.Is(Role::kAnd) || next.Has(cue::kChoice)) &&
                           words_.RunAt(run.tokens + 1).numbers == 1 && jugs_ > 1;
    if (is_series || (run.numbers != jugs_ && (run.numbers % jugs_ != 0 || context_.is_prose))) {
      context_.is_prose ? Loose() : Misfit();
      return words_.Skip(run.tokens);
    }
    for (ptrdiff_t at = 0, jug = 0; at < run.tokens; ++at) {
      if (!words_[at].Is(Role::kNumber)) continue;
      if (jug == 0)
        sentence_.sayings.push_back(
            {{.begins_plan = std::exchange(ends_list_, false), .amounts_at = amounts_.size()}});
      amounts_.push_back(words_[at].value);
      if (++jug == jugs_) jug = 0;
    }
    sentence_.has_state = true;
    words_.Skip(run.tokens);
  }

  // False if it may be the state of a single jug.
  bool ParseLoneNumber() {
    const ptrdiff_t noun = words_[1].Is(Role::kSeparator, Role::kTotalNoun) &&
                                   words_[2].Is(Role::kStep, Role::kMove, Role::kMovesNoun) &&
                                   words_[1].text != ","
                               ? 2
                               : 1;
    if (words_[noun].Is(Role::kMove, Role::kStep, Role::kMovesNoun))
      return AddClaim(LengthClaim(), noun);
    if (words_[1].Is(Role::kSolutionsNoun) && words_[-1].text == "of") return true;  // "one of 16"
    if (words_[1].Is(Role::kHeading, Role::kSolutionsNoun))
      return AddClaim(Claim::Kind::kSolutions, 1);
    // "2 litres of water in the big jug"
    ptrdiff_t ahead = 1;
    while (words_[ahead].Is(Role::kFiller, Role::kWater, Role::kIs)) ++ahead;
    if (words_[ahead].Is(Role::kIn)) {
      ahead += words_[ahead + 1].Is(Role::kArticle) ? 2 : 1;
      if (words_[ahead].Is(Role::kMention))
        return AddHolding({MentionOf(words_[ahead]), words_[0].value, true}, ahead + 1);
    }
    if (jugs_ == 1) return false;
    if (words_[-1].Is(Role::kEnd) && words_[1].Is(Role::kEnd))
      return AddClaim(Claim::Kind::kNumber, 0);
    if (words_[1].Is(Role::kArrow, Role::kTo) &&
        words_[2].Is(Role::kNumber, Role::kMention, Role::kTap) &&
        words_.RunAt(2).numbers != jugs_ && TryMove({}))
      return true;
    // A planner's "[1.000]" is a duration, and in prose an amount only comments on a move.
    const bool is_duration =
        words_[-1].Is(Role::kOpen) && words_[0].text.find('.') != std::string_view::npos;
    if (!is_duration && !(context_.is_prose && words_[0].has_unit)) Loose();
    return true;
  }

  void ParseMention() {
    const JugMention jug = MentionOf(words_[0]);
    if (ParseHolding(jug)) return;
    const bool is_linked = words_[1].Is(Role::kArrow, Role::kTo) ||
                           (words_[1].Is(Role::kMention) && !context_.is_prose);
    if (is_linked && !words_[-1].Is(Role::kUse) && !words_[2].IsVerb() && !in_clause_ &&
        TryMove({}))
      return;
    const ptrdiff_t before = words_[-1].Is(Role::kArticle) ? -2 : -1;
    // "From A, pour into B", "use A to fill B" and "A is filled".
    const ptrdiff_t verb = words_[1].Is(Role::kSeparator, Role::kTo, Role::kIs, Role::kAnd) ? 2 : 1;
    const bool is_source = words_[before].Is(Role::kFrom, Role::kUse);
    const bool is_passive =
        !sentence_.has_move && !words_[1].Is(Role::kAnd) && words_[verb].text.ends_with("ed");
    context_.topic = jug;
    if (words_[verb].IsVerb() && (is_source || is_passive) && !in_clause_) {
      if (is_passive || words_[1].Is(Role::kAnd)) Loose();
      words_.Skip(verb);
      // "Take A and fill it" has one jug.
      if (!TryMove(words_[1].Is(Role::kIt) && words_[-1].Is(Role::kAnd) ? JugMention() : jug))
        Misfit();
      return;
    }
    // "Fill A and B" has more jugs than its verb takes.
    const bool is_extra =
        sentence_.has_move && !in_clause_ &&
        words_[before].Is(Role::kAnd, Role::kTo, Role::kSeparator, Role::kMention) &&
        !words_[1].IsWord() && !words_[1].Is(Role::kColon);
    if (is_extra) Misfit();
    sentence_.names_jug = true;
  }

  // "A=3", "A 3" and "A now holds exactly 3 litres".
  bool ParseHolding(const JugMention& jug) {
    ptrdiff_t ahead = 1;
    bool has_verb = false;
    for (; words_[ahead].Is(Role::kColon, Role::kHolds, Role::kIs, Role::kFiller, Role::kWith,
                            Role::kArticle);
         ++ahead)
      has_verb |= words_[ahead].Is(Role::kHolds, Role::kIs, Role::kWith);
    if (ahead > 1 && !has_verb && !words_[ahead - 1].Is(Role::kColon)) return false;
    if (words_[ahead].Is(Role::kEmpty) && words_[1].Is(Role::kColon) && !words_[ahead + 1].IsWord())
      return AddHolding({jug, 0}, ahead + 1);
    if (!words_[ahead].Is(Role::kNumber)) return false;
    // "A: 2/5" gives the capacity too.
    const bool has_capacity = words_[ahead + 1].text == "/" &&
                              words_[ahead + 2].Is(Role::kNumber) &&
                              IsACapacity(context_.model, words_[ahead + 2].value);
    if (!has_capacity && words_.RunAt(ahead).numbers > 1 && !has_verb) return false;
    return AddHolding({jug, words_[ahead].value, has_verb}, ahead + (has_capacity ? 3 : 1));
  }

  void ParseVerb() {
    const Token& verb = words_[0];
    const Token& before = words_[-1];
    // "the empty jug", "is filled", "each pour"
    const bool is_no_verb =
        before.Is(Role::kIs) || (before.Is(Role::kArticle) && !verb.text.ends_with('s')) ||
        (before.Is(Role::kIt, Role::kMention) &&
         !words_[1].Is(Role::kMention, Role::kArticle, Role::kNumber, Role::kFrom, Role::kOpen));
    if (is_no_verb) return;
    // "Before you pour..., fill..." and "Pour... after filling..."
    const ptrdiff_t order = before.Has(cue::kOrder) ? -1 : before.Is(Role::kFiller) ? -2 : 0;
    if (words_[order].Has(cue::kOrder) &&
        (Lower(words_[order].text) == "after") == sentence_.has_move &&
        (order == -1 || !words_[order - 1].Is(Role::kAnd)))
      return Misfit();
    // "..., filling it", "to fill A", "which empties B": what the last move did.
    const bool is_inflected = verb.text.ends_with("ing") || verb.text.ends_with('s');
    const bool describes = before.Is(Role::kArticle, Role::kUntil)
                               ? is_inflected
                               : sentence_.has_move && (before.Is(Role::kTo) ||
                                                        (is_inflected && !before.Is(Role::kAnd)));
    if (describes) {
      in_clause_ = true;
      return verb.Is(Role::kPour) || before.Is(Role::kTo) ? Loose() : void();
    }
    // A gerund may only refer to a move, and a jug may be topped up from another.
    if (verb.text.ends_with("ing") || Lower(verb.text).starts_with("top")) Loose();
    if (const Token* governor = GovernorOfVerb(); TryMove({})) {
      if (sentence_.misfit == nullptr) sentence_.misfit = governor;
      return;
    }
    if (verb.Is(Role::kMove)) return;
    // "both jugs empty" and "a state, by pour" are no orders.
    const bool has_object = words_[1].IsWord() && !words_[1].Is(Role::kAnd);
    if (has_object || before.Is(Role::kEnd, Role::kAnd, Role::kOpen)) Misfit();
  }

  // A word that may keep the verb here from being an order, as in "refrain from pouring".
  const Token* GovernorOfVerb() const {
    for (ptrdiff_t back = -1;
         words_[back].IsWord() && !words_[back].Is(Role::kAnd) && !words_[back].IsVerb(); --back) {
      const Token& word = words_[back];
      if ((word.Is(Role::kUnknown) && !word.text.ends_with("ly")) || word.Has(cue::kQualifier))
        return &word;
    }
    return nullptr;
  }

  bool TryMove(const JugMention& subject) {
    Cursor ahead = words_;
    const std::optional<ReadMove> read =
        ParseMove(ahead, {context_.model, context_.topic, subject});
    if (!read) return false;
    if (read->is_guess) Loose();
    words_ = ahead;
    AddMove(read->move);
    return true;
  }

  void ParseNounThenNumber() {
    const Role noun = words_.Take().role;
    words_.SkipAny(Role::kFiller, Role::kColon, Role::kTotalNoun, Role::kIs, Role::kUse);
    // Otherwise it only introduces what follows, as in "Steps:" or "Total: 7 moves".
    if (words_.RunAt().numbers != 1 ||
        words_[1].Is(Role::kArrow, Role::kMovesNoun, Role::kSolutionsNoun, Role::kClose,
                     Role::kColon) ||
        (words_[0].has_unit && noun != Role::kCostNoun)) {
      if (!words_[1].Is(Role::kClose) || words_[2].IsWord() || !words_.Is(Role::kNumber)) return;
    }
    AddClaim(noun == Role::kMovesNoun   ? LengthClaim()
             : noun == Role::kSizeNoun  ? Claim::Kind::kSize
             : noun == Role::kCostNoun  ? Claim::Kind::kCost
             : noun == Role::kTotalNoun ? Claim::Kind::kNumber
                                        : Claim::Kind::kSolutions,
             0);
  }

  Claim::Kind LengthClaim() const {
    return says_least_ && sentence_.sayings.empty() ? Claim::Kind::kLeastLength
                                                    : Claim::Kind::kLength;
  }

  bool AddClaim(Claim::Kind kind, ptrdiff_t words_after) {
    if (words_[0].value < 0) Misfit();
    sentence_.claims.push_back({kind, static_cast<uint64_t>(words_[0].value)});
    words_.Skip(1 + words_after);
    return true;
  }

  bool AddHolding(const Holding& holding, ptrdiff_t length) {
    if (holding.jug.kind == JugMention::Kind::kRank && holding.jug.value < 0) Misfit();
    sentence_.sayings.push_back({{.kind = Statement::Kind::kHolding}, holding});
    context_.topic = holding.jug;
    words_.Skip(length);
    return true;
  }

  void AddMove(const StatedMove& move) {
    sentence_.sayings.push_back({{.kind = Statement::Kind::kMove,
                                  .begins_plan = std::exchange(ends_list_, false),
                                  .move = move}});
    const bool has_target =
        move.to.kind != JugMention::Kind::kNone && move.to.kind != JugMention::Kind::kOther;
    context_.topic = has_target ? move.to : move.from;
    sentence_.has_move = true;
    in_clause_ = false;
  }

  Cursor words_;
  SentenceContext& context_;
  const int64_t jugs_;
  std::vector<int64_t>& amounts_;
  Sentence& sentence_;
  bool says_least_ = false;
  bool ends_list_ = false;
  bool in_clause_ = false;  // After "until" or the like, jugs are talked of and not acted on.
};

}  // namespace

void ParseSentence(std::span<const Token> tokens, SentenceContext& context,
                   std::vector<int64_t>& amounts, Sentence& sentence) {
  sentence.Clear();
  SentenceParser(tokens, context, amounts, sentence).Parse();
}

}  // namespace decant
