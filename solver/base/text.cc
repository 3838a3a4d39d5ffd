#include "base/text.h"

#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/fractions.h"
#include "fmt/format.h"

namespace decant {
namespace {

std::string_view StripBrackets(std::string_view text) {
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (text.starts_with(pair[0]) && text.ends_with(pair[1])) {
      return Trim(text.substr(1, text.size() - 2));
    }
  }
  return text;
}

std::vector<std::string> SplitList(std::string_view text, std::string_view what) {
  if (text.find('/') != std::string_view::npos && !IsSeparatedBySlashes(text)) {
    throw BadInput(fmt::format(
        "{}: {} mixes / with another separator, as if it had a fraction; amounts are whole numbers",
        what, Quote(text)));
  }
  const std::string plain = absl::StrReplaceAll(std::string(text), {{"，", ","},
                                                                    {"、", ","},
                                                                    {"/", ","},
                                                                    {";", ","},
                                                                    {"（", "("},
                                                                    {"）", ")"},
                                                                    {"\u00a0", " "},
                                                                    {"\u3000", " "},
                                                                    {"\t", " "},
                                                                    {" L", "L"},
                                                                    {" l", "l"}});
  const std::string list(StripBrackets(Trim(plain)));
  if (list.empty()) throw BadInput(fmt::format("{}: no amounts were given", what));
  if (list.find(',') == std::string::npos) return absl::StrSplit(list, ' ', absl::SkipEmpty());
  std::vector<std::string> fields = absl::StrSplit(list, ',');
  for (std::string& field : fields) {
    if (field == "000" && !list.starts_with('0')) {
      throw BadInput(fmt::format("{}: {} seems to group thousands; commas only separate jugs", what,
                                 Quote(text)));
    }
    field = std::string(Trim(field));
    if (field.empty()) {
      throw BadInput(fmt::format("{}: {} has a gap where an amount should be", what, Quote(text)));
    }
  }
  return fields;
}

// Only capacities such as 3/5 are taken for two amounts.
void RefuseOneFraction(std::string_view text, std::string_view what) {
  if (!IsOneFraction(text)) return;
  throw BadInput(
      fmt::format("{}: {} is a fraction, but amounts are whole numbers", what, Quote(text)));
}

int64_t ParseAmount(std::string_view field, std::string_view what) {
  if (field.size() > 1 && absl::ascii_tolower(field.back()) == 'l' &&
      absl::ascii_isdigit(field[field.size() - 2])) {
    field.remove_suffix(1);
  }
  return ParseNumber(field, what);
}

}  // namespace

int64_t ParseNumber(std::string_view text, std::string_view what, int64_t least, int64_t most) {
  text = Trim(text);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
    throw BadInput(fmt::format("{}: {} is not a whole number", what, Quote(text)));
  }
  if (text.starts_with('-')) throw BadInput(fmt::format("{}: {} is negative", what, Quote(text)));
  if (error != std::errc() || value < least || value > most) {
    throw BadInput(
        fmt::format("{}: {} is out of range ({} to {})", what, Quote(text), least, most));
  }
  return value;
}

std::vector<int64_t> ParseAmounts(std::string_view text, std::string_view what) {
  RefuseOneFraction(text, what);
  std::vector<int64_t> amounts;
  for (const std::string& field : SplitList(text, what))
    amounts.push_back(ParseAmount(field, what));
  return amounts;
}

bool IsInfinite(std::string_view word) { return Lower(Trim(word)) == "inf" || word == "∞"; }

std::vector<int64_t> ParseCapacities(std::string_view text) {
  std::vector<int64_t> capacities;
  for (const std::string& field : SplitList(text, "capacities"))
    capacities.push_back(IsInfinite(field) ? kInfinite : ParseAmount(field, "capacities"));
  return capacities;
}

std::vector<int64_t> ParsePattern(std::string_view text, std::string_view what) {
  RefuseOneFraction(text, what);
  std::vector<int64_t> amounts;
  for (const std::string& field : SplitList(text, what)) {
    amounts.push_back(IsWildcard(field) ? kAnyAmount : ParseAmount(field, what));
  }
  return amounts;
}

MoveKinds ParseMoveKinds(std::string_view text) {
  MoveKinds kinds{.pour = false};
  const std::vector<std::string> words =
      absl::StrSplit(Lower(text), absl::ByAnyChar(", "), absl::SkipEmpty());
  if (words.empty()) throw BadInput("moves: none were given; choose from pour, fill, empty or all");
  for (const std::string& word : words) {
    if (word != "pour" && word != "fill" && word != "empty" && word != "all") {
      throw BadInput(fmt::format("moves: {} is not pour, fill, empty or all", Quote(word)));
    }
    kinds.pour |= word == "pour" || word == "all";
    kinds.fill |= word == "fill" || word == "all";
    kinds.empty |= word == "empty" || word == "all";
  }
  return kinds;
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
  while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
  return text;
}

std::string Lower(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

std::string Quote(std::string_view text) {
  constexpr size_t kLongest = 80;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string FormatDigest(uint64_t digest) { return fmt::format("{:016x}", digest); }

std::string FormatState(std::span<const int64_t> amounts) {
  std::string text;
  for (const int64_t amount : amounts) {
    if (!text.empty()) text += ',';
    text += amount == kAnyAmount ? "_" : fmt::format_int(amount).c_str();
  }
  return text;
}

std::string FormatStates(std::span<const State> states) {
  std::string text;
  for (const State& state : states) text += (text.empty() ? "" : " -> ") + FormatState(state);
  return text;
}

std::string FormatMove(const Move& move) {
  if (move.from == kOutside) return fmt::format("Fill {} with {}", JugName(move.to), move.amount);
  if (move.to == kOutside) return fmt::format("Empty {} from {}", move.amount, JugName(move.from));
  return fmt::format("Pour {} from {} to {}", move.amount, JugName(move.from), JugName(move.to));
}

std::string Plural(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace decant
