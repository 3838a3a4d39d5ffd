// Sentences that stand around a plan and are no part of it.
#pragma once

#include <span>
#include <vector>

#include "io/answer/sentence.h"

namespace decant {

// False where they could be the state after one move.
bool AreCapacities(const Model& model, std::span<const int64_t> amounts);

// A prompt or a heading, such as "Route from (8, 0, 0) to (4, 4, 0):". `amounts` are the line's.
bool OnlyStatesThePuzzle(const Model& model, std::span<const Token> tokens,
                         const Sentence& sentence, std::span<const int64_t> amounts,
                         bool has_begun);

// "Let A be the 5-litre jug", where A holds 3.
bool RenamesAJug(const Model& model, std::span<const Token> tokens);

// "States are written (5L, 3L)". Empty if it gives no order.
std::vector<JugMention> OrderOfJugs(const Model& model, std::span<const Token> tokens);

// "That should do the trick": mostly known words, and none that a step would need.
bool IsSmallTalk(std::span<const Token> tokens);

}  // namespace decant
