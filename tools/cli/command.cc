#include "cli/command.h"

#include <charconv>
#include <cmath>

#include "absl/strings/charconv.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "fmt/format.h"

namespace decant::cli {
namespace {

// A positive decimal number, and in lower case what follows it.
std::pair<double, std::string> SplitQuantity(std::string_view text) {
  double value = 0;
  const char* end = absl::from_chars(text.data(), text.data() + text.size(), value).ptr;
  if (!std::isfinite(value) || value <= 0) return {0, ""};
  return {value, Lower(Trim(text.substr(end - text.data())))};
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

std::optional<Range> Arguments::Span(const std::string& flag) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  const size_t mark = std::min(text->find('-', 1), text->find(".."));
  const int64_t least = ParseNumber(text->substr(0, mark), flag);
  return Range{least, mark == std::string::npos
                          ? least
                          : ParseNumber(text->substr(mark + ((*text)[mark] == '-' ? 1 : 2)), flag)};
}

std::vector<std::string> Arguments::List(const std::string& flag) const {
  if (!Has(flag)) return {};
  return absl::StrSplit(*Text(flag), ',');
}

std::optional<double> Arguments::Seconds(const std::string& flag) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  const auto [seconds, unit] = SplitQuantity(*text);
  if (seconds == 0 || !(unit.empty() || unit == "s")) {
    throw BadInput(fmt::format("{}: {} is not a positive number of seconds", flag, Quote(*text)));
  }
  return seconds;
}

std::optional<uint64_t> Arguments::Bytes(const std::string& flag) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  const auto [number, unit] = SplitQuantity(*text);
  double bytes = number;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool matches = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (matches && bytes >= 1 && bytes < 1e18) return static_cast<uint64_t>(bytes);
    bytes *= 1024;
  }
  throw BadInput(fmt::format("{}: {} is not a size such as 512M or 2G", flag, Quote(*text)));
}

}  // namespace decant::cli
