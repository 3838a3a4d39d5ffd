// The value that a user gave for an option, read the same way in every interface.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/names.h"

namespace decant {

// Each reader throws BadInput, naming the option, the value and what was wanted.
class OptionValue {
 public:
  // `name` is the option as the user spelled it. On a command line every value is text; in JSON a
  // plain number must not be in quotes. The value must outlive this object.
  OptionValue(const Json& value, std::string_view name, bool is_from_command_line)
      : value_(value), name_(name), is_from_command_line_(is_from_command_line) {}

  const Json& json() const { return value_; }

  bool Switch() const { return BooleanOf(value_, name_); }
  const std::string& Text() const { return StringOf(value_, name_); }
  std::vector<std::string> Names() const;  // "bfs,dfs"

  template <class Enum>
  Enum Word() const {
    return ParseName<Enum>(Text(), name_);
  }

  int64_t Number(int64_t least = 0, int64_t most = kLargestNumber) const;
  uint64_t Unsigned() const;
  std::string Digits() const;  // A whole number of any size, which may be in quotes as counts are.
  double Seconds() const;      // "1.5" or "1.5s"
  uint64_t Bytes() const;      // "512M"
  double Factor() const;       // "1.5" or "any"
  double Share() const;        // "0.2" or "20%"
  Shard OneShard() const;      // "1/16"
  Range Span() const;          // "3", "3-5" or [3, 5]
  std::vector<Range> Spans() const;  // "3,1-67", or a list of spans

 private:
  std::string Spelling() const;
  [[noreturn]] void Refuse(std::string_view wanted) const;

  const Json& value_;
  std::string_view name_;
  bool is_from_command_line_;
};

}  // namespace decant
