// JSON, with the library's traps closed: duplicate keys, deep nesting, NUL bytes and silent
// conversions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "nlohmann/json.hpp"
#include "text/text.h"

namespace decant {

using Json = nlohmann::ordered_json;

inline constexpr int kDeepestJson = 32;

// These throw BadInput.
Json ParseJson(std::string_view text);
Json ParseWideJson(std::string_view text);  // Takes any number of keys, and sorts them.
int64_t WholeNumberOf(const Json& value, std::string_view what, int64_t least = 0,
                      int64_t most = kLargestNumber);
const std::string& StringOf(const Json& value, std::string_view what);
bool BooleanOf(const Json& value, std::string_view what);

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& value);

}  // namespace decant
