#include "io/answer/names.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"

namespace decant {
namespace {

using NameKind = JugMention::Kind;

constexpr int64_t kLetterX = 'x' - 'a';

class NameBinder {
 public:
  NameBinder(const Model& model, std::span<const Token> tokens) : model_(model), in_(tokens) {
    out_.reserve(tokens.size());
  }

  std::vector<Token> Run() {
    while (!in_.Is(Role::kEnd)) {
      if (IsNumber(0)) {
        ReadNumber();
      } else if (in_.Is(Role::kJug) || IsGlued("jJ") ||
                 (IsGlued("bBcC") && (IsArgument() || FollowsNumberedJug()))) {
        ReadNounFirst();
      } else if (in_.Is(Role::kLetter)) {
        ReadLetter();
      } else if (in_.Is(Role::kLarge, Role::kMiddle, Role::kSmall, Role::kOrdinal)) {
        ReadRank();
      } else {
        Keep(in_.Is(Role::kNumeral) ? Role::kFiller : in_[0].role);
      }
    }
    return std::move(out_);
  }

  bool is_consistent() const { return is_consistent_; }

 private:
  void Keep(Role role) {
    out_.push_back(in_.Take());
    out_.back().role = role;
    has_verb_ |= out_.back().IsVerb();
  }

  // One of these letters with digits stuck to it, as in "j4".
  bool IsGlued(std::string_view letters) const {
    return in_.Is(Role::kLetter) && letters.find(in_[0].text[0]) != std::string_view::npos &&
           in_[1].Is(Role::kNumber) && in_[1].text.data() == in_[0].text.data() + 1;
  }

  // How many tokens the unit here takes: 2 in "5-litre".
  ptrdiff_t UnitAt(ptrdiff_t ahead) const {
    const ptrdiff_t hyphen = in_[ahead].Is(Role::kSeparator) && in_[ahead].value == '-' ? 1 : 0;
    const Token& unit = in_[ahead + hyphen];
    const bool is_litre = unit.Is(Role::kLetter) && unit.value == 'l' - 'a' &&
                          (unit.value >= model_.jugs() || in_[ahead + hyphen + 1].Is(Role::kJug));
    return unit.Is(Role::kUnit) || is_litre ? hyphen + 1 : 0;
  }

  bool IsNumber(ptrdiff_t ahead) const {
    const Token& token = in_[ahead];
    if (!token.Is(Role::kNumeral)) return token.Is(Role::kNumber);
    return UnitAt(ahead + 1) > 0 || in_[ahead + 1].Is(Role::kMovesNoun) ||
           (in_[ahead + 1].Is(Role::kEnd, Role::kPeriod, Role::kTo) && token.value > 1 &&
            IsArgument());
  }

  // "jug" or "one", unless a name of its own follows.
  bool IsNounAt(ptrdiff_t ahead) const {
    const Token& next = in_[ahead + 1];
    const bool has_name = (next.Is(Role::kLetter) && next.value != 'i' - 'a') ||
                          (next.Is(Role::kNumber) && in_[ahead + 2].Is(Role::kColon, Role::kHolds));
    return (in_[ahead].Is(Role::kJug) && !has_name) ||
           (in_[ahead].Is(Role::kNumeral) && in_[ahead].value == 1);
  }

  // Whether a verb or a preposition wants a jug here.
  bool IsArgument() const {
    auto before = std::ranges::find_if(out_.rbegin(), out_.rend(), [](const Token& token) {
      return !token.Is(Role::kArticle, Role::kOpen);
    });
    return before != out_.rend() &&
           (before->IsVerb() || before->Is(Role::kFrom, Role::kTo, Role::kArrow, Role::kMention));
  }

  // "pour(b5, b3)"
  bool FollowsNumberedJug() const {
    return out_.size() > 1 && out_.back().Is(Role::kSeparator) &&
           out_[out_.size() - 2].naming == NameKind::kNumber;
  }

  void Mention(NameKind naming, int64_t value, ptrdiff_t length) {
    Token token = in_[0];
    in_.Skip(length);
    token.text = {token.text.begin(), in_[-1].text.end()};
    token.role = Role::kMention;
    token.naming = naming;
    token.value = value;
    out_.push_back(token);
    SkipSecondName(token);
  }

  // "A (8 L)" and "the 8-litre jug (A)".
  void SkipSecondName(const Token& first) {
    if (!in_.Is(Role::kOpen)) return;
    ptrdiff_t end = in_[1].Has(cue::kSetup) || in_[1].Is(Role::kJug) ? 2 : 1;
    const Token& second = in_[end++];
    const ptrdiff_t unit = UnitAt(end);
    end += unit + (in_[end + unit].Is(Role::kJug) ? 1 : 0);
    const bool is_capacity = second.Is(Role::kNumber) && IsACapacity(model_, second.value);
    const bool is_letter = second.Is(Role::kLetter) && first.naming == NameKind::kCapacity;
    if (!in_[end].Is(Role::kClose) || !(is_capacity || is_letter)) return;
    const int64_t jug = is_letter                           ? second.value
                        : first.naming == NameKind::kNumber ? first.value - 1
                                                            : first.value;
    const bool agrees = jug >= 0 && jug < model_.jugs() &&
                        model_.capacities[jug] == (is_letter ? first : second).value;
    // Without a unit it may be the amount moved.
    if (!agrees && is_capacity && unit == 0) return;
    is_consistent_ &= agrees || (first.naming == NameKind::kCapacity && !is_letter);
    in_.Skip(end + 1);
  }

  void ReadNumber() {
    const ptrdiff_t length = 1 + UnitAt(1);
    const int64_t value = in_[0].value;
    if (length > 1 && IsNounAt(length)) return Mention(NameKind::kCapacity, value, length + 1);
    if (length > 1 && in_[length].Is(Role::kColon, Role::kHolds) && IsACapacity(model_, value))
      return Mention(NameKind::kCapacity, value, length);
    Keep(Role::kNumber);
    out_.back().has_unit = length > 1;
    in_.Skip(length - 1);
  }

  void ReadNounFirst() {
    if (in_[1].Is(Role::kLetter) && in_[1].value != 'i' - 'a')
      return MentionLetter(in_[1].value, 2);
    // "jug of 5 litres" and "jug with capacity 5".
    const bool has_capacity = in_[1].Is(Role::kFiller, Role::kWith) && in_[2].Has(cue::kSetup);
    const ptrdiff_t at = has_capacity ? 3 : in_[1].text == "of" || in_[1].text == "-" ? 2 : 1;
    if (!in_[at].Is(Role::kNumber, Role::kNumeral)) return Keep(Role::kJug);
    const ptrdiff_t unit = UnitAt(at + 1);
    Mention(unit > 0 || has_capacity ? NameKind::kCapacity : NameKind::kNumber, in_[at].value,
            at + 1 + unit);
  }

  bool IsUnknown(int64_t letter) const {
    return model_.jugs() <= 3 && letter >= kLetterX && letter < kLetterX + model_.jugs();
  }

  void MentionLetter(int64_t letter, ptrdiff_t length) {
    if (IsUnknown(letter)) return Mention(NameKind::kUnknown, letter - kLetterX, length);
    Mention(NameKind::kLetter, letter, length);
  }

  bool IsArticle() const {
    const bool may_be =
        in_[0].text == "a" || (in_[0].text == "A" && in_[-1].Is(Role::kEnd, Role::kPeriod));
    const bool has_noun = in_[1].IsWord() && !in_[1].IsVerb() &&
                          !in_[1].Is(Role::kTo, Role::kFrom, Role::kIn, Role::kWith, Role::kOut,
                                     Role::kAnd, Role::kUntil, Role::kHolds, Role::kIs);
    return may_be && (has_noun || (in_[1].Is(Role::kNumber) && UnitAt(2) > 0));
  }

  void ReadLetter() {
    const int64_t letter = in_[0].value;
    if (IsGlued("nN")) return in_.Skip(2);  // An amount, as an object of PDDL.
    if (letter == kLetterX && in_[1].Is(Role::kNumber) &&
        (!IsArgument() || out_.back().Is(Role::kMention, Role::kOpen))) {
      if (in_[-1].Is(Role::kNumber) && !in_[2].Is(Role::kLetter)) return in_.Skip();  // "2 x 5"
      if (in_[2].Is(Role::kEnd, Role::kClose, Role::kPeriod) && has_verb_) {  // "fill A (x2)"
        Keep(Role::kFiller);
        out_.back().cues = cue::kVague | cue::kProse;
        return;
      }
    }
    if (IsArticle()) return Keep(Role::kArticle);
    if (letter < model_.jugs() || IsUnknown(letter) || (IsArgument() && !in_[1].IsWord()))
      return MentionLetter(letter, IsNounAt(1) ? 2 : 1);
    const Word word = LookUp(in_[0].text);
    Keep(word.role);
    out_.back().cues = word.cues;
  }

  // -1 unless exactly one jug fits.
  int64_t JugOfSize(Role size) const {
    std::vector<int64_t> sorted = model_.capacities;
    std::ranges::sort(sorted);
    if (size == Role::kMiddle && sorted.size() != 3) return -1;
    const int64_t capacity =
        size == Role::kLarge ? sorted.back() : sorted[size == Role::kMiddle ? 1 : 0];
    if (std::ranges::count(sorted, capacity) > 1) return -1;
    return std::ranges::find(model_.capacities, capacity) - model_.capacities.begin();
  }

  void ReadRank() {
    const bool is_ordinal = in_.Is(Role::kOrdinal);
    const bool is_subject =
        in_[1].Is(Role::kColon, Role::kArrow, Role::kTo, Role::kHolds, Role::kEnd) && !is_ordinal;
    const bool follows_jug = !out_.empty() && out_.back().Is(Role::kMention);
    const bool stands_alone = IsArgument() && !(is_ordinal && follows_jug) &&
                              !in_[1].Is(Role::kUnknown, Role::kJug, Role::kWater) &&
                              !(IsNumber(1) && UnitAt(2) > 0);
    if (!IsNounAt(1) && !is_subject && !stands_alone) return Keep(Role::kFiller);
    Mention(NameKind::kRank, is_ordinal ? in_[0].value : JugOfSize(in_[0].role),
            IsNounAt(1) ? 2 : 1);
    out_.back().cues |= cue::kProse;
  }

  const Model& model_;
  Cursor in_;
  std::vector<Token> out_;
  bool is_consistent_ = true;
  bool has_verb_ = false;
};

}  // namespace

bool BindNames(const Model& model, std::vector<Token>& tokens) {
  NameBinder binder(model, tokens);
  tokens = binder.Run();
  return binder.is_consistent();
}

std::optional<JugMention> JugNamedBy(const Model& model, std::string_view text) {
  std::vector<Token> tokens;
  Tokenize(text, tokens);
  BindNames(model, tokens);
  std::erase_if(tokens, [](const Token& token) {
    return token.Is(Role::kFiller, Role::kWater, Role::kIn, Role::kArticle, Role::kUnit,
                    Role::kColon, Role::kOpen, Role::kClose);
  });
  if (tokens.size() != 1) return std::nullopt;
  if (tokens[0].Is(Role::kMention)) return MentionOf(tokens[0]);
  if (tokens[0].has_unit && IsACapacity(model, tokens[0].value))
    return JugMention{NameKind::kCapacity, tokens[0].value};
  return std::nullopt;
}

bool IsACapacity(const Model& model, int64_t amount) {
  return std::ranges::count(model.capacities, amount) > 0;
}

}  // namespace decant
