// The language of answers, compiled once from words.cc and grammar.cc.
#pragma once

#include <array>
#include <string_view>

#include "answer/pattern.h"

namespace decant::answer {

// A number is one of 256 words and a state is one of 8, so that a rule can ask for one that the
// puzzle names. The word is the first of its kind plus these flags.
inline constexpr Word kDecimal = 1;
inline constexpr Word kFirstTuple = 8;
inline constexpr Word kFirstNumber = 256;
inline constexpr Word kFirstWord = 512;
inline constexpr Word kIsCapacity = 1, kIsStart = 2, kIsGoal = 4;  // These also for a state.
inline constexpr Word kIsMaxMoves = 8, kIsWholeState = 16, kIsNegative = 32;
inline constexpr Word kHasUnit = 64, kHasPluralUnit = 128;

inline bool IsNumber(const Token& token) { return token.word / kFirstNumber == 1; }
inline bool IsTuple(const Token& token) { return token.word / kFirstTuple == 1; }

// What a rule can ask the parser to do, as @name. Most use the token before them.
// clang-format off
enum class Action {
  kLetter, kNumbered, kCapacity, kLargest, kSmallest, kMiddle, kOrdinal, kIt,
  kSource, kTarget, kSame, kBack, kDescribed, kName, kSize, kOrder,
  kMark, kFrom, kTo, kAmount, kAll, kPour, kFill, kEmpty,
  kValue, kSum, kFull, kZero, kWanted, kHolds, kState, kAllEmpty,
  kNow, kEarlier, kStart, kEnd, kAim, kSaid, kPast, kRemark, kResume,
  kLabel, kIndex, kHeading, kBare, kDenial, kMoved, kSomewhere,
  kMoves, kPours, kSteps, kLength, kCost, kVague, kNumber, kSolutions, kDigest,
  kPrompted, kClaim,
};
inline constexpr auto kActionNames = std::to_array<std::string_view>({
  "letter", "numbered", "capacity", "largest", "smallest", "middle", "ordinal", "it",
  "source", "target", "same", "back", "described", "name", "size", "order",
  "mark", "from", "to", "amount", "all", "pour", "fill", "empty",
  "value", "sum", "full", "zero", "wanted", "holds", "state", "all_empty",
  "now", "earlier", "start", "end", "aim", "said", "past", "remark", "resume",
  "label", "index", "heading", "bare", "denial", "moved", "somewhere",
  "moves", "pours", "steps", "length", "cost", "vague", "number", "solutions", "digest",
  "prompted", "claim",
});
// clang-format on
static_assert(kActionNames.size() == static_cast<size_t>(Action::kClaim) + 1);

extern const std::string_view kWordLists;

// The first words are the numerals from zero to twenty, and then the ordinals.
inline constexpr int kNumerals = 21;
const PatternCompiler& Grammar();

}  // namespace decant::answer
