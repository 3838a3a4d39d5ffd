// JSON, with the library's traps closed: duplicate keys, deep nesting, NUL bytes and silent
// conversions.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/text.h"
#include "nlohmann/json.hpp"

namespace decant {

using Json = nlohmann::ordered_json;

inline constexpr int kDeepestJson = 32;

// These throw BadInput.
Json ParseJson(std::string_view text);

// The parts of a value, in order.
class JsonVisitor {
 public:
  virtual ~JsonVisitor() = default;
  virtual void Open(bool /*is_array*/) {}
  virtual void Close() {}
  virtual void Key(const std::string& /*name*/) {}
  virtual void Scalar(const Json& /*value*/) {}
};

// Reads one value of any size in constant memory. `next_piece` gives its text, and then nothing. It
// does not look for duplicate keys.
void StreamJson(const std::function<std::string_view()>& next_piece, JsonVisitor& visitor);
int64_t WholeNumberOf(const Json& value, std::string_view what, int64_t least = 0,
                      int64_t most = kLargestNumber);
const std::string& StringOf(const Json& value, std::string_view what);
bool BooleanOf(const Json& value, std::string_view what);

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& value);

}  // namespace decant
