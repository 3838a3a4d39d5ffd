#pragma once

#include <string>
#include <string_view>

#include "fmt/format.h"

namespace decant {

// A count of any size, in decimal, to two digits: "6.4e138". A small one stays as it is.
inline std::string Roughly(std::string_view digits) {
  if (digits.size() <= 6) return std::string(digits);
  const int leading = (std::stoi(std::string(digits.substr(0, 3))) + 5) / 10;
  if (leading == 100) return fmt::format("1.0e{}", digits.size());
  return fmt::format("{}.{}e{}", leading / 10, leading % 10, digits.size() - 1);
}

}  // namespace decant
