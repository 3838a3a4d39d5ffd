#include "io/answer_tokens.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "text/text.h"

namespace decant {
namespace {

using Kind = Token::Kind;

constexpr auto kWords = std::to_array<std::pair<Kind, const char*>>({
    {Kind::kPour, "pour poured pouring transfer transferred decant"},
    {Kind::kFill, "fill fills filled filling refill"},
    {Kind::kEmpty, "empty empties emptied emptying drop dump drain discard"},
    {Kind::kMove, "move"},
    {Kind::kFrom, "from"},
    {Kind::kTo, "to into onto"},
    {Kind::kWith, "with"},
    {Kind::kUnit,
     "litre litres liter liters gallon gallons gal unit units oz ounces pint pints quart quarts ml "
     "升"},
    {Kind::kJug, "jug bucket container cup bottle glass pot pail jar vessel"},
    {Kind::kTap, "tap source pump ground sink"},
    {Kind::kStep, "step 步骤"},
    {Kind::kMovesNoun, "moves steps pours pourings operations length 步"},
    {Kind::kCostNoun, "cost"},
    {Kind::kSolutionsNoun, "solutions ways paths plans"},
    {Kind::kTotalNoun, "total count"},
    {Kind::kHeading, "solution path plan way route case answer 方案 解法"},
    {Kind::kLeast, "minimum min minimal shortest fewest best"},
    {Kind::kFinal, "final finally goal result end target reached"},
    {Kind::kSuccess, "success done solved finished"},
    {Kind::kFiller,
     "the of water then and state states initial start starting now is are was there in it found "
     "number optimal "
     "required needed taken takes gives giving leaves get we up out all completely current next "
     "yes true "
     "possible solvable achieved"},
});

constexpr auto kMarks = std::to_array<std::pair<std::string_view, char>>(
    {{"→", '>'},  {"⇒", '>'},  {"⟶", '>'},  {"➔", '>'},      {"➜", '>'},
     {"➡", '>'},  {"—", '>'},  {"–", '-'},  {"，", ','},     {"、", ','},
     {"：", ':'}, {"（", '('}, {"）", ')'}, {"。", '.'},     {"！", ' '},
     {"•", ' '},  {"“", ' '},  {"”", ' '},  {"\u00a0", ' '}, {"\u3000", ' '}});

Kind KindOfWord(std::string_view word) {
  static const auto kVocabulary = [] {
    absl::flat_hash_map<std::string, Kind> vocabulary;
    for (const auto& [kind, words] : kWords) {
      for (const auto known : absl::StrSplit(words, ' ')) vocabulary.emplace(known, kind);
    }
    return vocabulary;
  }();
  const auto known = kVocabulary.find(Lower(word));
  return known == kVocabulary.end() ? Kind::kUnknown : known->second;
}

bool IsWide(char byte) { return (byte & 0x80) != 0; }

class Tokenizer {
 public:
  Tokenizer(std::string_view line, std::vector<Token>& tokens) : line_(line), tokens_(tokens) {}

  void Run() {
    while (at_ < line_.size()) {
      const char byte = line_[at_];
      const bool is_minus =
          byte == '-' && absl::ascii_isdigit(Peek(1)) &&
          (at_ == 0 || std::string_view(" ,([:=").find(line_[at_ - 1]) != std::string_view::npos);
      if (absl::ascii_isdigit(byte) || is_minus) {
        ReadNumber();
      } else if (absl::ascii_isalpha(byte)) {
        ReadWord();
      } else if (byte == '-' || byte == '=') {
        ReadDashes();
      } else if (IsWide(byte)) {
        ReadWide();
      } else {
        AddMark(byte, 1);
      }
    }
    tokens_.emplace_back();
  }

 private:
  char Peek(size_t ahead) const { return at_ + ahead < line_.size() ? line_[at_ + ahead] : '\0'; }

  void Add(Kind kind, size_t length, int64_t value = 0) {
    tokens_.push_back({kind, value, line_.substr(at_, length)});
    at_ += length;
  }

  void ReadNumber() {
    int64_t value = 0;
    const auto [end, error] = std::from_chars(&line_[at_], line_.data() + line_.size(), value);
    size_t length = end - &line_[at_];
    bool is_whole = error == std::errc() && value >= -kLargestNumber && value <= kLargestNumber;
    // 8.0 is eight, and 8.5 is no amount.
    if (Peek(length) == '.' && absl::ascii_isdigit(Peek(length + 1))) {
      while (absl::ascii_isdigit(Peek(++length))) is_whole &= Peek(length) == '0';
    }
    Add(is_whole ? Kind::kNumber : Kind::kUnknown, length, value);
    if (absl::ascii_tolower(Peek(0)) == 'l' && !absl::ascii_isalpha(Peek(1))) Add(Kind::kUnit, 1);
  }

  void ReadWord() {
    size_t length = 1;
    while (absl::ascii_isalpha(Peek(length))) ++length;
    const std::string_view word = line_.substr(at_, length);
    if (length == 1) return Add(Kind::kLetter, 1, absl::ascii_tolower(word[0]) - 'a');
    if (length == 6 && Lower(word) == "digest" && at_ + 23 <= line_.size()) {
      uint64_t digest = 0;
      const char* digits = &line_[at_ + 7];
      if (std::from_chars(digits, digits + 16, digest, 16).ptr == digits + 16) {
        return Add(Kind::kDigest, 23, static_cast<int64_t>(digest));
      }
    }
    Add(KindOfWord(word), length);
  }

  void ReadDashes() {
    size_t length = 1;
    while (Peek(length) == '-' || Peek(length) == '=') ++length;
    if (Peek(length) == '>') return Add(Kind::kArrow, length + 1);
    if (length > 1) return Add(Kind::kArrow, length);
    AddMark(line_[at_], 1);
  }

  const std::pair<std::string_view, char>* MarkAt(size_t ahead) const {
    const auto* mark = std::ranges::find_if(kMarks, [&](const auto& known) {
      return line_.substr(at_ + ahead).starts_with(known.first);
    });
    return mark == kMarks.end() ? nullptr : mark;
  }

  void ReadWide() {
    if (const auto* mark = MarkAt(0)) return AddMark(mark->second, mark->first.size());
    size_t length = 1;
    while (IsWide(Peek(length)) && MarkAt(length) == nullptr) ++length;
    Add(KindOfWord(line_.substr(at_, length)), length);
  }

  void AddMark(char mark, size_t length) {
    const auto is_one_of = [&](std::string_view marks) {
      return marks.find(mark) != std::string_view::npos;
    };
    if (mark == ',' || is_one_of(";/-|")) return Add(Kind::kSeparator, length, mark);
    if (mark == ' ' || is_one_of("\t\"'`*#!_+")) {
      at_ += length;
      return;
    }
    if (is_one_of("([{")) return Add(Kind::kOpen, length);
    if (is_one_of(")]}")) return Add(Kind::kClose, length);
    if (is_one_of(":=")) return Add(Kind::kColon, length);
    Add(mark == '>' ? Kind::kArrow : mark == '.' ? Kind::kPeriod : Kind::kUnknown, length);
  }

  std::string_view line_;
  std::vector<Token>& tokens_;
  size_t at_ = 0;
};

}  // namespace

void Tokenize(std::string_view line, std::vector<Token>& tokens) {
  tokens.clear();
  Tokenizer(line, tokens).Run();
}

}  // namespace decant
