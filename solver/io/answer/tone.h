// How a sentence is meant, apart from the moves and amounts in it.
#pragma once

#include <span>

#include "io/answer/tokens.h"
#include "model/model.h"

namespace decant {

enum class Tone {
  kPlain,
  kImpossible,   // It plainly says that there is no solution.
  kUnclear,      // It may say so.
  kPossible,     // It says that there is one.
  kNegative,     // It denies something else.
  kQualified,    // It denies something lesser, such as a shorter plan.
  kConditional,  // It supposes, or offers a choice.
  kHedged,       // It doubts, asks, or takes something back.
};

Tone ToneOf(const Model& model, std::span<const Token> sentence);

}  // namespace decant
