#include "io/answer/tone.h"

#include "base/text.h"
#include "io/answer/denial.h"

namespace decant {
namespace {

// The cues of the words that the negation here governs.
Cues NegatedCues(const Cursor& words) {
  constexpr ptrdiff_t kReach = 5;
  Cues cues = 0;
  for (ptrdiff_t ahead = 1; ahead <= kReach && !words[ahead].Is(Role::kSeparator, Role::kAnd,
                                                                Role::kUntil, Role::kColon);
       ++ahead)
    cues |= words[ahead].cues;
  // "Solvable: no"
  const bool ends = words[1].Is(Role::kEnd, Role::kPeriod);
  if (ends && words[-1].Is(Role::kColon, Role::kIs))
    cues |= words[-2].cues | (words[-2].Is(Role::kHeading, Role::kFinal) ? Cues{cue::kFeat} : 0);
  if (words[-1].Is(Role::kHeading) && words[1].text == "found") cues |= cue::kFeat;
  if (ends && words[-1].Is(Role::kEnd)) cues |= cue::kFeat;
  return cues;
}

bool HasHedge(std::span<const Token> sentence) {
  for (Cursor words(sentence); !words.Is(Role::kEnd); words.Skip()) {
    const bool invites = words[0].text == "think" &&
                         (Lower(words[-1].text) == "let" || Lower(words[-2].text) == "let");
    if (words[0].Has(cue::kHedge) && !invites) return true;
    if (words[0].text == "take" && words[2].text == "back" && words[-1].Has(cue::kWriter))
      return true;
  }
  return false;
}

// "Don't do this:"
bool WarnsOfWhatFollows(std::span<const Token> sentence) {
  const auto negation =
      std::ranges::find_if(sentence, [](const Token& token) { return token.Has(cue::kNot); });
  return sentence.back().Is(Role::kColon) &&
         !HasRole({negation, sentence.end()}, Role::kSeparator, Role::kAnd, Role::kUntil);
}

}  // namespace

Tone ToneOf(const Model& model, std::span<const Token> sentence) {
  std::vector<Token> shortened;
  if (model.max_moves != kUnbounded) sentence = shortened = WithoutTheBound(model, sentence);
  const Cues cues = CuesOf(sentence);
  const auto has = [&](Cues wanted) { return (cues & wanted) != 0; };
  if (has(cue::kHedge | cue::kWriter) && HasHedge(sentence)) return Tone::kHedged;
  if (has(cue::kQuestion))
    return has(cue::kReader | cue::kSetup) ? Tone::kConditional : Tone::kHedged;

  bool denies = false;
  bool is_flat = false;
  bool affirms = has(cue::kYes);
  bool counts_moves = false;
  for (Cursor words(sentence); !words.Is(Role::kEnd); words.Skip()) {
    counts_moves |=
        words.Is(Role::kNumber) && words[1].Is(Role::kMovesNoun, Role::kMove, Role::kStep);
    affirms |= words.Is(Role::kIt) && words[1].Is(Role::kIs) && words[2].Has(cue::kPossible);
    // "Possible or impossible"
    if ((words[0].Has(cue::kChoice) || words[0].text == "/") &&
        (words[1].Has(cue::kImpossible | cue::kPossible | cue::kNot) ||
         words[-1].Has(cue::kImpossible | cue::kPossible)))
      return Tone::kHedged;
    if ((words[0].Has(cue::kImpossible) && words[1].Has(cue::kPossible)) ||
        (words[0].text == "not" && words[1].Has(cue::kNot)))
      return Tone::kHedged;
    if (words[0].Has(cue::kNot)) {
      const Cues negated = NegatedCues(words);
      const bool gives_up = words[-1].Has(cue::kWriter) || words[-2].Has(cue::kWriter);
      if (gives_up || (negated & (cue::kImpossible | cue::kBelief)) != 0) return Tone::kHedged;
      if ((negated & (cue::kPossible | cue::kFeat)) == 0) continue;
    } else if (!words[0].Has(cue::kImpossible)) {
      continue;
    }
    constexpr size_t kLongestDenial = 200;  // Keeps this loop from being quadratic.
    denies = true;
    is_flat |= sentence.size() < kLongestDenial && IsFlatDenial(model, sentence, words.at());
  }
  if (has(cue::kCondition)) return Tone::kConditional;
  if ((denies || has(cue::kNot)) && (has(cue::kQualifier) || counts_moves)) return Tone::kQualified;
  if (denies && (affirms || has(cue::kBelief))) return Tone::kHedged;
  if (denies) return is_flat ? Tone::kImpossible : Tone::kUnclear;
  if (has(cue::kNot)) return WarnsOfWhatFollows(sentence) ? Tone::kHedged : Tone::kNegative;
  affirms |= has(cue::kPossible | cue::kFeat) && HasFlatAffirmation(model, sentence);
  return affirms ? Tone::kPossible : Tone::kPlain;
}

}  // namespace decant
