#include "io/answer/tokens.h"

#include <array>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"

namespace decant {
namespace {

constexpr auto kWideMarks = std::to_array<std::pair<std::string_view, char>>(
    {{"→", '>'},  {"⇒", '>'},  {"⟶", '>'},      {"⟹", '>'},      {"➔", '>'},      {"➜", '>'},
     {"➡", '>'},  {"↓", '>'},  {"—", '>'},      {"–", '-'},      {"‑", '-'},      {"，", ','},
     {"、", ','}, {"：", ':'}, {"（", '('},     {"）", ')'},     {"⟨", '('},      {"⟩", ')'},
     {"。", '.'}, {"！", '!'}, {"？", '?'},     {"│", '|'},      {"•", ' '},      {"“", ' '},
     {"”", ' '},  {"‘", ' '},  {"’", ' '},      {"─", ' '},      {"✓", ' '},      {"✔", ' '},
     {"✅", ' '}, {"🎉", ' '}, {"\ufe0f", ' '}, {"\u00a0", ' '}, {"\u202f", ' '}, {"\u3000", ' '}});

bool IsWide(char byte) { return (byte & 0x80) != 0; }

class Tokenizer {
 public:
  Tokenizer(std::string_view line, std::vector<Token>& tokens) : line_(line), tokens_(tokens) {}

  bool Run() {
    while (at_ < line_.size()) {
      const char byte = line_[at_];
      if (absl::ascii_isdigit(byte) || IsMinus()) {
        ReadNumber();
      } else if (byte == ' ') {
        ++at_;
      } else if (byte == ',') {
        Add(Role::kSeparator, 1, byte);
      } else if (absl::ascii_isalpha(byte)) {
        ReadWord();
      } else if (byte == '-' || byte == '=') {
        ReadDashes();
      } else if (IsWide(byte)) {
        ReadWide();
      } else if (Rest().starts_with("|->")) {
        Add(Role::kColon, 3);
      } else if (Rest().starts_with("?-") || Rest().starts_with("/\\") ||
                 Rest().starts_with("<<") || Rest().starts_with(">>")) {
        at_ += 2;  // Prolog's prompt; TLA+'s "and", and its tuples.
      } else if (byte == '<' ? absl::ascii_isdigit(Peek(1)) : byte == '>' && in_angles_) {
        in_angles_ = byte == '<';
        Add(in_angles_ ? Role::kOpen : Role::kClose, 1);
      } else if (Rest().starts_with("...")) {
        Add(Role::kFiller, 3).cues = cue::kVague | cue::kProse;
        is_plain_ = false;
      } else {
        AddMark(byte, 1);
      }
    }
    return is_plain_;
  }

 private:
  std::string_view Rest() const { return line_.substr(at_); }
  char Peek(size_t ahead) const { return at_ + ahead < line_.size() ? line_[at_ + ahead] : '\0'; }

  bool IsMinus() const {
    return Peek(0) == '-' && absl::ascii_isdigit(Peek(1)) &&
           (at_ == 0 || std::string_view(" ,([:=").find(line_[at_ - 1]) != std::string_view::npos);
  }

  Token& Add(Role role, size_t length, int64_t value = 0) {
    Token& token = tokens_.emplace_back();
    token.role = role;
    token.value = value;
    token.text = {&line_[at_], length};
    at_ += length;
    return token;
  }

  void AddWord(size_t length) {
    const Word word = LookUp(line_.substr(at_, length));
    Add(word.role, length, word.value).cues = word.cues;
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
    Add(is_whole ? Role::kNumber : Role::kFraction, length, value);
    if ((Peek(0) == 'l' || Peek(0) == 'L' || Peek(0) == 'g' || Peek(0) == 'G') &&
        !absl::ascii_isalpha(Peek(1))) {
      Add(Role::kUnit, 1);
      is_plain_ = false;
    }
  }

  // The length of an apostrophe, or 0.
  size_t ApostropheAt(size_t ahead) const {
    return Peek(ahead) == '\'' ? 1 : Rest().substr(ahead).starts_with("’") ? 3 : 0;
  }

  void ReadWord() {
    is_plain_ = false;
    size_t length = 1;
    while (absl::ascii_isalpha(Peek(length))) ++length;
    if (std::ranges::any_of(line_.substr(at_ + 1, length - 1), absl::ascii_isupper) &&
        LookUp(line_.substr(at_, length)).role == Role::kUnknown) {
      // "jugX" and "FillBig" are two words each.
      for (size_t end = 1; end < length; ++end) {
        if (absl::ascii_islower(Peek(end - 1)) && absl::ascii_isupper(Peek(end))) length = end;
      }
    }
    const std::string_view word = line_.substr(at_, length);
    size_t ending = ApostropheAt(length);
    if (ending > 0 && absl::ascii_isalpha(Peek(length + ending))) {
      const bool is_negative = absl::ascii_tolower(Peek(length + ending)) == 't';
      while (absl::ascii_isalpha(Peek(length + ending))) ++ending;
      if (is_negative) {
        Add(Role::kFiller, length + ending).cues = cue::kNot | cue::kProse;
        return;
      }
    } else {
      ending = 0;
    }
    if (length == 1) {
      Add(Role::kLetter, 1, absl::ascii_tolower(word[0]) - 'a');
    } else if (word.ends_with("ightarrow")) {
      Add(Role::kArrow, length);
    } else if (!absl::EqualsIgnoreCase({word.data(), length}, "digest") || !ReadDigest()) {
      const bool is_part =
          absl::ascii_isalpha(Peek(length)) || (at_ > 0 && absl::ascii_isalpha(line_[at_ - 1]));
      AddWord(length);
      // A name such as "NotSolved" claims nothing.
      if (is_part) tokens_.back().cues &= ~Cues{cue::kFeat | cue::kPossible};
    }
    at_ += ending;
    if (length > 1 && Rest().starts_with("(s)")) at_ += 3;
  }

  bool ReadDigest() {
    constexpr size_t kLength = std::string_view("digest 0123456789abcdef").size();
    if (Rest().size() < kLength) return false;
    uint64_t digest = 0;
    const char* end = &line_[at_] + kLength;
    if (std::from_chars(end - 16, end, digest, 16).ptr != end) return false;
    Add(Role::kDigest, kLength, static_cast<int64_t>(digest));
    return true;
  }

  void ReadDashes() {
    size_t length = 1;
    while (Peek(length) == '-' || Peek(length) == '=') ++length;
    if (Peek(length) == '>') ++length;
    if (length == 1) return AddMark(line_[at_], 1);
    Add(Role::kArrow, length);
  }

  const std::pair<std::string_view, char>* MarkAt(size_t ahead) const {
    const auto* mark = std::ranges::find_if(kWideMarks, [&](const auto& known) {
      return Rest().substr(ahead).starts_with(known.first);
    });
    return mark == kWideMarks.end() ? nullptr : mark;
  }

  void ReadWide() {
    if (const auto* mark = MarkAt(0)) return AddMark(mark->second, mark->first.size());
    is_plain_ = false;
    if (constexpr std::string_view kTimes = "×"; Rest().starts_with(kTimes)) {
      Add(Role::kLetter, kTimes.size(), 'x' - 'a');
      return;
    }
    size_t length = 1;
    while (IsWide(Peek(length)) && MarkAt(length) == nullptr) ++length;
    AddWord(length);
  }

  void AddMark(char mark, size_t length) {
    const auto is_one_of = [&](std::string_view marks) {
      return marks.find(mark) != std::string_view::npos;
    };
    if (is_one_of(" \t\"'`*#_+\\$")) {
      at_ += length;
    } else if (is_one_of(",;/-|")) {
      Add(Role::kSeparator, length, mark);
    } else if (is_one_of(".!?")) {
      Add(Role::kPeriod, length, mark).cues = mark == '?' ? Cues{cue::kQuestion} : 0;
      is_plain_ &= mark != '?';
    } else {
      Add(is_one_of("([{")   ? Role::kOpen
          : is_one_of(")]}") ? Role::kClose
          : is_one_of(":=")  ? Role::kColon
          : mark == '>'      ? Role::kArrow
                             : Role::kStrayMark,
          length, mark);
    }
  }

  std::string_view line_;
  std::vector<Token>& tokens_;
  size_t at_ = 0;
  bool is_plain_ = true;
  bool in_angles_ = false;
};

}  // namespace

bool Tokenize(std::string_view line, std::vector<Token>& tokens) {
  tokens.clear();
  return Tokenizer(line, tokens).Run();
}

}  // namespace decant
