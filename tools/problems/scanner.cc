#include "problems/scanner.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "fmt/format.h"

namespace decant::problems {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\v\f";

}  // namespace

std::string_view Scanner::Take(size_t length) {
  const std::string_view taken = text_.substr(0, length);
  line_ += std::ranges::count(taken, '\n');
  text_.remove_prefix(taken.size());
  return taken;
}

bool Scanner::Equal(std::string_view one, std::string_view other) const {
  const auto words = [&](std::string_view text) -> std::vector<std::string> {
    return absl::StrSplit(letter_case_ == LetterCase::kAny ? Lower(text) : std::string(text),
                          absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
  };
  return one == other || words(one) == words(other);
}

bool Scanner::AtEnd() {
  Take(text_.find_first_not_of(kSpaces));
  return text_.empty();
}

void Scanner::Expect(std::string_view what) {
  if (AtEnd()) throw BadInput(fmt::format("the text ends where {} should be", what));
}

std::string Scanner::PeekWord() {
  return std::string(AtEnd() ? "" : text_.substr(0, text_.find_first_of(kSpaces)));
}

std::string Scanner::Word(std::string_view what) {
  Expect(what);
  return std::string(Take(text_.find_first_of(kSpaces)));
}

int64_t Scanner::Number(std::string_view what, int64_t most) {
  const std::string word = Word(what);
  return ParseNumber(word, fmt::format("line {}: {}", line_, what), 0, most);
}

std::string_view Scanner::Line(std::string_view what) {
  Expect(what);
  return Take(text_.find('\n'));
}

// Up to the brace that closes the first.
std::string_view Scanner::JsonObject() {
  Expect("a JSON object");
  size_t length = 0;
  for (int64_t open = 0; length < text_.size();) {
    const char byte = text_[length++];
    if (byte == '{') ++open;
    if (byte == '}' && --open <= 0) break;
  }
  return Take(length);
}

std::string_view Scanner::Rest() { return Take(text_.size()); }

void Scanner::SkipTitle() {
  if (AtEnd()) return;
  const std::string_view line = text_.substr(0, text_.find('\n'));
  int numbers = 0;
  for (size_t at = 1; at < line.size(); ++at)
    numbers += line[at - 1] == ' ' && absl::ascii_isdigit(line[at]) ? 1 : 0;
  const bool starts_with_word = absl::ascii_isalpha(line[0]) || (line[0] & 0x80) != 0;
  if (line[0] == '#' ||
      (starts_with_word && numbers < 2 && line.find(',') == std::string_view::npos))
    Take(line.size());
}

}  // namespace decant::problems
