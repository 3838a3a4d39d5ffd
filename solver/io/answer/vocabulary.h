// The words that answers use. A word has one role in the grammar, and any number of cues, which
// tell how its sentence is meant.
#pragma once

#include <cstdint>
#include <string_view>

namespace decant {

enum class Role : uint8_t {
  // Numbers and marks.
  kNumber,
  kFraction,
  kLetter,     // Its value counts from 0.
  kDigest,     // "digest" and its 16 hex digits.
  kSeparator,  // Its value is the mark: , ; / - or |
  kArrow,
  kOpen,
  kClose,
  kColon,  // Or an equals sign.
  kPeriod,
  kStrayMark,
  kEnd,
  kMention,  // A whole name for a jug. names.h makes these.
  // Words.
  kPour,
  kFill,
  kEmpty,
  kMove,  // A verb, a label or a noun.
  kFrom,
  kTo,
  kIn,
  kWith,
  kUse,
  kOut,
  kUnit,
  kJug,
  kTap,
  kWater,
  kNumeral,  // "five". Its value is the number.
  kOrdinal,  // "second". Its value counts from 0.
  kLarge,
  kMiddle,
  kSmall,
  kIt,
  kOther,
  kArticle,
  kHolds,
  kIs,
  kAnd,
  kUntil,  // Or another word that opens a clause about a move.
  kStep,
  kMovesNoun,
  kSizeNoun,
  kCostNoun,
  kSolutionsNoun,
  kTotalNoun,
  kHeading,
  kLeast,
  kFinal,
  kSuccess,
  kFiller,
  kUnknown,
};

using Cues = uint32_t;
namespace cue {
enum : Cues {
  kProse = 1 << 0,  // Outside the strict grammar.
  kNot = 1 << 1,
  kImpossible = 1 << 2,
  kPossible = 1 << 3,
  kFeat = 1 << 4,    // What "no" or "cannot" denies where there is no solution.
  kBelief = 1 << 5,  // What "not" turns into a hedge.
  kHedge = 1 << 6,
  kCondition = 1 << 7,
  kQualifier = 1 << 8,  // Narrows a denial: "not in fewer moves".
  kVague = 1 << 9,      // Leaves a move or its repetition unsaid.
  kAlarm = 1 << 10,     // The program failed or gave up.
  kSetup = 1 << 11,     // A prompt, or the puzzle again.
  kCounter = 1 << 12,   // The program's statistics.
  kAside = 1 << 13,     // Amounts in its sentence need not be those of the moment.
  kYes = 1 << 14,
  kWriter = 1 << 15,
  kReader = 1 << 16,
  kQuestion = 1 << 17,
  kChoice = 1 << 18,
  kFlat = 1 << 19,    // Does not weaken "there is no solution".
  kReason = 1 << 20,  // Its clause argues.
  kContrast = 1 << 21,
  kOrder = 1 << 22,  // Moves may not be told in the order in which they are made.
  kAgain = 1 << 23,
  kAim = 1 << 24,
  kNotation = 1 << 25,
  kRules = 1 << 26,
  kNarrator = 1 << 27,
  kElsewhere = 1 << 28,  // Its numbers may be those of another plan.
  kRough = 1 << 29,      // The number after it is not exact.
};
}  // namespace cue

struct Word {
  Role role = Role::kUnknown;
  Cues cues = 0;
  int value = 0;
};

// In any letter case.
Word LookUp(std::string_view word);

}  // namespace decant
