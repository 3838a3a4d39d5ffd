#include "options/option_value.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "absl/strings/charconv.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/fractions.h"
#include "fmt/format.h"

namespace decant {
namespace {

struct Quantity {
  double number = 0;
  std::string unit;  // In lower case.
};

// Nothing, unless the text begins with a finite number.
std::optional<Quantity> SplitQuantity(std::string_view text) {
  double number = 0;
  const auto [end, error] = absl::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  return Quantity{number, Lower(Trim(text.substr(end - text.data())))};
}

}  // namespace

std::string OptionValue::Spelling() const {
  return value_.is_string() ? std::string(Trim(Text())) : Dump(value_);
}

void OptionValue::Refuse(std::string_view wanted) const {
  throw BadInput(fmt::format("{}: {} is not {}", name_, Quote(Spelling()), wanted));
}

std::vector<std::string> OptionValue::Names() const {
  if (!value_.is_array()) return absl::StrSplit(Text(), ',');
  std::vector<std::string> names;
  for (const Json& name : value_) names.push_back(StringOf(name, name_));
  return names;
}

int64_t OptionValue::Number(int64_t least, int64_t most) const {
  return is_from_command_line_ ? ParseNumber(Text(), name_, least, most)
                               : WholeNumberOf(value_, name_, least, most);
}

uint64_t OptionValue::Unsigned() const {
  const std::string digits = Digits();
  uint64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
    Refuse("below 2^64");
  return number;
}

std::string OptionValue::Digits() const {
  std::string digits = Spelling();
  // Data tools write whole numbers as 8.0.
  if (IsNumber(value_) && digits.ends_with(".0")) digits.resize(digits.size() - 2);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
    Refuse("a whole number, 0 or more");
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

double OptionValue::Seconds() const {
  const std::optional<Quantity> time = SplitQuantity(Spelling());
  if (!time || time->number <= 0 || !(time->unit.empty() || time->unit == "s"))
    Refuse("a positive number of seconds");
  return time->number;
}

uint64_t OptionValue::Bytes() const {
  const Quantity size = SplitQuantity(Spelling()).value_or(Quantity());
  double bytes = size.number;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool matches =
        size.unit == prefix || size.unit == prefix + "b" || size.unit == prefix + "ib";
    if (matches && bytes >= 1 && bytes < 1e18) return static_cast<uint64_t>(bytes);
    bytes *= 1024;
  }
  Refuse("a size such as 512M or 2G");
}

double OptionValue::Factor() const {
  if (Lower(Spelling()) == "any") return kAnyFactor;
  const std::optional<Quantity> factor = SplitQuantity(Spelling());
  if (!factor || factor->number < 1 || !factor->unit.empty())
    Refuse("a factor of 1 or more, such as 1.5, or the word any");
  return factor->number;
}

double OptionValue::Share() const {
  const std::optional<Quantity> share = SplitQuantity(Spelling());
  if (!share || !(share->unit.empty() || share->unit == "%")) Refuse("a share such as 0.2 or 20%");
  return share->unit.empty() ? share->number : share->number / 100;
}

Shard OptionValue::OneShard() const {
  constexpr int kMostShards = 1'000'000;
  const std::string text = Spelling();
  const size_t slash = text.find('/');
  if (slash == std::string::npos) Refuse("I/N, such as 1/16");
  const int64_t count = ParseNumber(text.substr(slash + 1), name_, 1, kMostShards);
  return {static_cast<int>(ParseNumber(text.substr(0, slash), name_, 1, count)),
          static_cast<int>(count)};
}

Range OptionValue::Span() const {
  if (value_.is_array()) {
    if (value_.size() != 2) Refuse("a number or a range");
    return {WholeNumberOf(value_[0], name_), WholeNumberOf(value_[1], name_)};
  }
  if (!value_.is_string()) return {Number(), Number()};
  const std::string text = Spelling();
  const size_t mark = std::min(text.find('-', 1), text.find(".."));
  const int64_t least = ParseNumber(text.substr(0, mark), name_);
  if (mark == std::string::npos) return {least, least};
  return {least, ParseNumber(text.substr(mark + (text[mark] == '-' ? 1 : 2)), name_)};
}

std::vector<Range> OptionValue::Spans() const {
  Json items = value_;
  if (!value_.is_array()) {
    std::string text = absl::StrReplaceAll(Spelling(), {{"，", ","}, {";", ","}, {"–", "-"}});
    if (text.size() > 1 && (text[0] == '(' || text[0] == '[') &&
        (text.back() == ')' || text.back() == ']'))
      text = text.substr(1, text.size() - 2);
    if (IsSeparatedBySlashes(text)) std::ranges::replace(text, '/', ',');
    std::vector<std::string> words = absl::StrSplit(text, ',');
    if (words.size() == 1) words = absl::StrSplit(text, ' ', absl::SkipEmpty());
    items = words;
  }
  std::vector<Range> spans;
  for (const Json& item : items) {
    const OptionValue one(item, name_, is_from_command_line_);
    const bool is_vessel = item.is_string() && IsInfinite(one.Text());
    spans.push_back(is_vessel ? Range{kInfinite, kInfinite} : one.Span());
  }
  return spans;
}

}  // namespace decant
