#include "io/answer/tone.h"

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
  if (ends && words[-1].Is(Role::kEnd)) cues |= cue::kFeat;
  return cues;
}

}  // namespace

Cues CuesOf(std::span<const Token> sentence) {
  Cues cues = 0;
  for (const Token& token : sentence) cues |= token.cues;
  return cues;
}

Tone ToneOf(std::span<const Token> sentence) {
  const Cues cues = CuesOf(sentence);
  const auto has = [&](Cues wanted) { return (cues & wanted) != 0; };
  if (has(cue::kHedge)) return Tone::kHedged;
  if (has(cue::kQuestion))
    return has(cue::kReader | cue::kSetup) ? Tone::kConditional : Tone::kHedged;

  bool denies = has(cue::kImpossible);
  bool affirms = has(cue::kYes);
  bool counts_moves = false;
  for (Cursor words(sentence); !words.Is(Role::kEnd); words.Skip()) {
    counts_moves |=
        words.Is(Role::kNumber) && words[1].Is(Role::kMovesNoun, Role::kMove, Role::kStep);
    affirms |= words.Is(Role::kIt) && words[1].Is(Role::kIs) && words[2].Has(cue::kPossible);
    // "Possible or impossible"
    if (words[0].Has(cue::kChoice) &&
        (words[1].Has(cue::kImpossible | cue::kPossible | cue::kNot) ||
         words[-1].Has(cue::kImpossible | cue::kPossible)))
      return Tone::kHedged;
    if (!words[0].Has(cue::kNot)) continue;
    const Cues negated = NegatedCues(words);
    const bool gives_up = words[-1].Has(cue::kWriter) || words[-2].Has(cue::kWriter);
    if (gives_up || (negated & (cue::kImpossible | cue::kBelief)) != 0) return Tone::kHedged;
    denies |= (negated & (cue::kPossible | cue::kFeat)) != 0;
  }
  if (has(cue::kCondition)) return Tone::kConditional;
  if ((denies || has(cue::kNot)) && (has(cue::kQualifier) || counts_moves)) return Tone::kQualified;
  if (denies) return affirms || has(cue::kBelief) ? Tone::kHedged : Tone::kImpossible;
  if (has(cue::kNot)) return Tone::kNegative;
  return affirms ? Tone::kPossible : Tone::kPlain;
}

}  // namespace decant
