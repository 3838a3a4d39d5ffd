// Finds the names of jugs among tokens: "B", "jug 2", "j4", "the 5-litre jug", "the big one".
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/answer/tokens.h"
#include "model/model.h"

namespace decant {

// Makes each name one kMention, and joins numbers to their units. A letter that names no jug
// becomes an article or an unknown word. Returns false if a jug is given another's capacity, as in
// "A (5 L)" where B holds 5.
bool BindNames(const Model& model, std::vector<Token>& tokens);

// The jug that the whole text names, as the head of a column or a key does.
std::optional<JugMention> JugNamedBy(const Model& model, std::string_view text);

bool IsACapacity(const Model& model, int64_t amount);

}  // namespace decant
