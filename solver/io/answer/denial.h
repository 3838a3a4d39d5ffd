// Whether a sentence says flatly that the puzzle has a solution, or has none. Any word at all could
// weaken such a claim ("no obvious solution"), so only listed words may stand in it.
#pragma once

#include <span>
#include <vector>

#include "io/answer/tokens.h"
#include "model/model.h"

namespace decant {

// Without "within 5 moves" or "in at most 5 moves", where that is the puzzle's own bound.
std::vector<Token> WithoutTheBound(const Model& model, std::span<const Token> sentence);

// Around the denial at that token, there may be only its reasons and a program's prompts.
bool IsFlatDenial(const Model& model, std::span<const Token> sentence, ptrdiff_t at);

bool HasFlatAffirmation(const Model& model, std::span<const Token> sentence);

}  // namespace decant
