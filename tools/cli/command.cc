#include "cli/command.h"

#include "options/option_value.h"

namespace decant::cli {
namespace {

template <class Value>
std::optional<Value> ReadFlag(const Arguments& arguments, const std::string& flag,
                              Value (OptionValue::*read)() const) {
  const std::optional<std::string> text = arguments.Text(flag);
  if (!text) return std::nullopt;
  return (OptionValue(*text, flag, /*is_from_command_line=*/true).*read)();
}

}  // namespace

std::optional<std::string> Arguments::Text(const std::string& flag) const {
  const auto found = flags.find(flag);
  if (found == flags.end()) return std::nullopt;
  return found->second.back();
}

std::optional<int64_t> Arguments::Number(const std::string& flag, int64_t least,
                                         int64_t most) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  return ParseNumber(*text, flag, least, most);
}

std::vector<std::string> Arguments::List(const std::string& flag) const {
  return ReadFlag(*this, flag, &OptionValue::Names).value_or(std::vector<std::string>());
}

std::optional<double> Arguments::Seconds(const std::string& flag) const {
  return ReadFlag(*this, flag, &OptionValue::Seconds);
}

}  // namespace decant::cli
