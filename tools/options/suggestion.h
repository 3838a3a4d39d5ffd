// Guesses which word was meant by one that is mistyped.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace decant {

// "; did you mean solve?", or empty if no choice is close.
std::string Suggestion(std::string_view typed, std::span<const std::string> choices);

}  // namespace decant
