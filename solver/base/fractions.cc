#include "base/fractions.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant {
namespace {

// With no term above this, no product of two overflows.
constexpr int64_t kLargestTerm = 1'000'000'000;
constexpr std::string_view kDigits = "0123456789";

// An amount, and the text between it and the one before.
struct TypedAmount {
  std::string before;
  std::string typed;
  int64_t numerator = 0;
  int64_t denominator = 1;
};

struct SplitAmounts {
  std::vector<TypedAmount> amounts;
  std::string rest;
};

std::string WithoutSpacesAtSlashes(std::string_view text) {
  std::string joined;
  const std::vector<std::string> pieces = absl::StrSplit(std::string(text), '/');
  for (const std::string& piece : pieces) joined.append(Trim(piece)).push_back('/');
  joined.pop_back();
  return joined;
}

bool IsTerm(std::string_view text) {
  return !text.empty() && text.size() <= 10 && text.find_first_not_of(kDigits) == text.npos &&
         std::stoll(std::string(text)) <= kLargestTerm;
}

// Reads "3", "2.5", "3/2" or "1+1/2". Returns false for anything else, or for huge terms.
bool Evaluate(TypedAmount& amount) {
  const std::vector<std::string> terms = absl::StrSplit(amount.typed, absl::ByAnyChar("./+"));
  std::string marks = amount.typed;
  std::erase_if(marks, absl::ascii_isdigit);
  if (marks == ".") {
    const std::string digits = terms[0] + terms[1];
    if (!IsTerm(digits) || terms[1].size() > 9) return false;
    amount.numerator = std::stoll(digits);
    for (size_t place = 0; place < terms[1].size(); ++place) amount.denominator *= 10;
  } else {
    if (!std::ranges::all_of(terms, IsTerm) || (!marks.empty() && marks != "/" && marks != "+/"))
      return false;
    amount.denominator = marks.empty() ? 1 : std::stoll(terms.back());
    amount.numerator = marks == "+/"
                           ? std::stoll(terms[0]) * amount.denominator + std::stoll(terms[1])
                           : std::stoll(terms[0]);
  }
  if (amount.denominator == 0) return false;
  const int64_t common = std::gcd(amount.numerator, amount.denominator);
  amount.numerator /= common;
  amount.denominator /= common;
  return amount.numerator <= kLargestTerm;
}

// Spells "1½" as "1+1/2", and "1 1/2" too where commas separate the amounts.
std::string JoinMixedNumbers(std::string_view typed) {
  std::string text = absl::StrReplaceAll(
      WithoutSpacesAtSlashes(typed),
      {{"½", "+1/2"}, {"¼", "+1/4"}, {"¾", "+3/4"}, {"⅓", "+1/3"}, {"⅔", "+2/3"}});
  const bool has_commas = text.find(',') != text.npos;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool follows_digit = at > 0 && absl::ascii_isdigit(text[at - 1]);
    const size_t mark = text.find_first_not_of(kDigits, at + 1);
    const bool precedes_fraction = mark != text.npos && mark > at + 1 && text[mark] == '/';
    if (text[at] == ' ' && has_commas && follows_digit && precedes_fraction) text[at] = '+';
    if (text[at] == '+' && !follows_digit) text.erase(at, 1);
  }
  return text;
}

// Nothing, if some number is too odd to be scaled. The parsers then refuse it in their own words.
std::optional<SplitAmounts> FindAmounts(std::string_view typed) {
  const std::string text = JoinMixedNumbers(typed);
  SplitAmounts found;
  size_t done = 0;
  for (size_t begin = 0; (begin = text.find_first_of("0123456789.", begin)) != text.npos;) {
    const size_t end = std::min(text.find_first_not_of("0123456789./+e", begin), text.size());
    TypedAmount amount{text.substr(done, begin - done), text.substr(begin, end - begin)};
    begin = end;
    // The K of split:K counts jugs, so it is the same in any unit.
    if (Lower(Trim(amount.before)).ends_with("split:")) continue;
    if (!Evaluate(amount)) return std::nullopt;
    found.amounts.push_back(std::move(amount));
    done = end;
  }
  found.rest = text.substr(done);
  return found;
}

std::string AsShellWord(const SplitAmounts& part, int64_t factor) {
  std::string text;
  for (const TypedAmount& amount : part.amounts)
    text += amount.before + std::to_string(amount.numerator * (factor / amount.denominator));
  text += part.rest;
  const auto is_plain = [](char byte) {
    return absl::ascii_isalnum(byte) || byte == ',' || byte == ':' || byte == '_';
  };
  return std::ranges::all_of(text, is_plain) ? text : Quote(text);
}

}  // namespace

bool IsSeparatedBySlashes(std::string_view list) {
  if (list.find('/') == list.npos) return false;
  const std::string text = absl::StrReplaceAll(
      WithoutSpacesAtSlashes(list), {{" L", "L"}, {" l", "l"}, {"( ", "("}, {" )", ")"}});
  return std::ranges::none_of(std::array{",", ";", " ", "\t", "，", "、", "\u00a0", "\u3000"},
                              [&](const char* mark) { return text.find(mark) != text.npos; });
}

bool IsOneFraction(std::string_view text) {
  const size_t slash = text.find('/');
  if (slash == text.npos) return false;
  const std::string_view above = Trim(text.substr(0, slash));
  std::string_view below = Trim(text.substr(slash + 1));
  if (below.ends_with('L') || below.ends_with('l')) below = Trim(below.substr(0, below.size() - 1));
  return !above.empty() && above.find_first_not_of(kDigits) == above.npos && !below.empty() &&
         below.find_first_not_of(kDigits) == below.npos;
}

void RefuseFractions(std::span<const TypedAmounts> parts) {
  std::vector<SplitAmounts> found;
  std::string fault;
  int64_t factor = 1;
  for (const auto& [key, text] : parts) {
    std::optional<SplitAmounts> part = FindAmounts(text);
    if (!part) return;
    for (const TypedAmount& amount : part->amounts) {
      factor = std::min(std::lcm(factor, amount.denominator), kLargestTerm + 1);
      if (!fault.empty() || amount.typed.find_first_of("./") == amount.typed.npos) continue;
      fault =
          fmt::format("{}: {} is a {}", key, Quote(absl::StrReplaceAll(amount.typed, {{"+", " "}})),
                      amount.typed.find('.') == amount.typed.npos
                          ? "fraction, but amounts are whole numbers, separated by commas"
                          : "decimal, but amounts are whole numbers");
    }
    found.push_back(std::move(*part));
  }
  if (fault.empty()) return;
  const auto grows_too_large = [&](const TypedAmount& amount) {
    return amount.numerator * (factor / amount.denominator) > kLargestTerm;
  };
  if (factor > kLargestTerm || std::ranges::any_of(found[0].amounts, grows_too_large))
    throw BadInput(fault);
  fault += factor == 1
               ? "; the same puzzle is"
               : fmt::format("; with every amount multiplied by {}, the same puzzle is", factor);
  for (size_t index = 0; index < parts.size(); ++index) {
    if (parts[index].key != "capacities") fault += fmt::format(" --{}", parts[index].key);
    fault += " " + AsShellWord(found[index], factor);
  }
  throw BadInput(fault);
}

}  // namespace decant
