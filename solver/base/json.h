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
//
// A number that a double would round, such as a long id, is kept as its digits. Dump prints it as
// it was written, and IsNumber is true of it, although the library's is_number is not.
Json ParseJson(std::string_view text);
inline bool IsNumber(const Json& value) { return value.is_number() || value.is_binary(); }

// The parts of a value, in order.
class JsonVisitor {
 public:
  virtual ~JsonVisitor() = default;
  virtual void Open(bool /*is_array*/) {}
  virtual void Close() {}
  virtual void Key(const std::string& /*name*/) {}
  virtual void Scalar(const Json& /*value*/) {}
  // A number that is not a 64-bit integer, and how it was written.
  virtual void Float(double value, const std::string& /*text*/) { Scalar(value); }
};

// Reads one value of any size in constant memory. `next_piece` gives its text, and then nothing. It
// does not look for duplicate keys.
void StreamJson(const std::function<std::string_view()>& next_piece, JsonVisitor& visitor);
int64_t WholeNumberOf(const Json& value, std::string_view what, int64_t least = 0,
                      int64_t most = kLargestNumber);
const std::string& StringOf(const Json& value, std::string_view what);
bool BooleanOf(const Json& value, std::string_view what);

// An empty object with room for a few keys. Growing one copies all that it holds.
Json NewObject();

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& value);

}  // namespace decant
