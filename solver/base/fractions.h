// Amounts are whole numbers. A puzzle with fractions or decimals is refused, with the same puzzle
// in a smaller unit.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace decant {

// Whether "/" is the list's only separator, as in "8/5/3". With another separator, as in
// "3/2,5/2", a "/" makes a fraction.
bool IsSeparatedBySlashes(std::string_view list);

// Whether all of the text reads as one fraction, such as "1/2".
bool IsOneFraction(std::string_view text);

// A part of a puzzle that holds amounts, as it was typed.
struct TypedAmounts {
  std::string_view key;  // "capacities", "start", "goal" or "forbid".
  std::string text;
};

// Throws BadInput if any amount is a fraction or a decimal. The capacities come first.
void RefuseFractions(std::span<const TypedAmounts> parts);

}  // namespace decant
