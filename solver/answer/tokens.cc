#include "answer/tokens.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace decant::answer {
namespace {

// How each mark may be spelled. The marks of the first row are dropped.
constexpr auto kSpellings = std::to_array<std::pair<std::string_view, const char*>>({
    {"",
     "* ** _ __ ` $ \" ' “ ” ‘ ’ • ✅ ✓ ✔ ✨ ⭐ ∎ □ ▪ ◦ ●  \u00a0 \u202f "
     "\u2009 \u200b \ufe0f \\( \\) "
     "\\[ \\] \\, \\; \\! \\ \\quad \\qquad \\hline \\left \\right \\item \\toprule \\midrule "
     "\\square \\blacksquare \\qed "
     "\\bottomrule <b> </b> <i> </i> <em> </em> <strong> </strong> <code> </code> <pre> </pre> "
     "<p> </p> <ol> </ol> <ul> </ul> <li> <table> </table> <tr> </tr> </td> </th> <step> <move> "
     "<steps> </steps> <moves> </moves> <plan> </plan> <solution> </solution> <answer> </answer>"},
    {"->",
     "> >> → ⇒ ⟶ ⟹ ➔ ➜ ➡ ↦ ⊢ ⇨ ⮕ ↓ ⬇ \\to \\rightarrow \\Rightarrow \\longrightarrow \\implies "
     "\\mapsto "
     "\\xrightarrow"},
    {"(", "[ { << （ ⟨ \\{ \\langle"},
    {")", "] } ） \u20e3 ⟩ \\} \\rangle"},
    {",", "， 、 @@"},
    {";", "； \\\\ <br> <br/> </li> </step> </move>"},
    {":", "："},
    {"=", "|-> :> :="},
    {"-", "– — ‑ − ─ ═"},
    {"|", "& │ ║ <td> <th>"},
    {".", "。"},
    {"...", "… \\dots \\ldots"},
    {"*", "× · \\times \\cdot"},
    {"#", "// /*"},
    {"<-", "<- <-- ← ⬅"},
    {"❌", "✗ ✘ ❎ ⛔ 🚫 👎"},
});

constexpr std::string_view kEmojiPrefix = "\xf0\x9f";

struct Spelling {
  std::string text;
  Word word;  // kUnknownWord if it is dropped.
};

// By first byte, and then the longest first.
std::array<std::vector<Spelling>, 256> MakeSpellings() {
  std::array<std::vector<Spelling>, 256> table;
  const auto add = [&](const std::string& text, std::string_view mark) {
    table[static_cast<uint8_t>(text[0])].push_back({text, Grammar().Find(mark)});
  };
  for (const auto& [mark, spellings] : kSpellings) {
    for (const auto spelling : absl::StrSplit(spellings, ' ', absl::SkipEmpty()))
      add(std::string(spelling), mark);
  }
  for (const char* mark :
       {"(", ")", ",", ";", ":", "|", ".", "...", "!", "?", "/", "#", "+", "~", "❌"})
    add(mark, mark);
  for (auto& row : table)
    std::ranges::sort(row, std::greater(), [](const Spelling& entry) { return entry.text.size(); });
  return table;
}

class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::vector<Token>& tokens) : text_(text), tokens_(tokens) {}

  void Run() {
    while (at_ < text_.size()) {
      begin_ = at_;
      const char byte = text_[at_];
      if (byte == ' ' || byte == '\t') {
        ++at_;
      } else if (byte == '\x1b' && Peek(1) == '[') {  // A terminal's colour code.
        SkipAll("\x1b[;0123456789");
        at_ += Peek() == 'm' ? 1 : 0;
      } else if (absl::ascii_isdigit(byte)) {
        ReadNumber();
      } else if (byte == '-' || byte == '=') {
        ReadDashOrArrow();
      } else if (absl::ascii_isalpha(byte) || !ReadMark()) {
        ReadWord();
      }
    }
  }

 private:
  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : ' ';
  }
  void SkipAll(std::string_view bytes) {
    at_ = std::min(text_.size(), text_.find_first_not_of(bytes, at_));
  }
  bool LastIs(Word word) const { return !tokens_.empty() && tokens_.back().word == word; }
  bool LastIsNumber() const { return !tokens_.empty() && IsNumber(tokens_.back()); }
  void Add(Word word, int64_t value = 0) {
    tokens_.push_back({word, begin_ == 0 || absl::ascii_isspace(text_[begin_ - 1]),
                       static_cast<uint32_t>(begin_), static_cast<uint32_t>(at_), value});
  }

  void ReadNumber(Word flags = 0) {
    int64_t value = 0;
    for (; absl::ascii_isdigit(Peek()); ++at_)
      value = value > kLargestNumber / 10 ? kLargestNumber + 1 : value * 10 + (Peek() - '0');
    bool is_whole = true;  // 5.0 is.
    if (Peek() == '.' && absl::ascii_isdigit(Peek(1))) {
      for (++at_; absl::ascii_isdigit(Peek()); ++at_) is_whole &= Peek() == '0';
    }
    if (Peek() == 'e' && Peek(1) == '-') {
      SkipAll("e-0123456789");
      is_whole = false;
    }
    Add(is_whole ? kFirstNumber | flags : kDecimal, flags == 0 ? value : -value);
  }

  void ReadDashOrArrow() {
    const char byte = text_[at_++];
    const bool may_be_sign = begin_ == 0 || !absl::ascii_isalnum(text_[begin_ - 1]);
    if (byte == '-' && may_be_sign && absl::ascii_isdigit(Peek())) return ReadNumber(kIsNegative);
    while (Peek() == byte) ++at_;
    const bool is_arrow = Peek() == '>';
    at_ += is_arrow ? 1 : 0;
    Add(is_arrow ? marks_.arrow : byte == '-' ? marks_.dash : marks_.equals);
  }

  const Spelling* FindSpelling() const {
    static const auto& kTable = *new auto(MakeSpellings());
    for (const Spelling& spelling : kTable[static_cast<uint8_t>(Peek())]) {
      if (spelling.text.size() > 1 && !text_.substr(at_).starts_with(spelling.text)) continue;
      const bool cuts_command = Peek() == '\\' && absl::ascii_isalpha(Peek(1)) &&
                                absl::ascii_isalpha(Peek(spelling.text.size()));
      if (!cuts_command) return &spelling;
    }
    return nullptr;
  }

  bool ReadMark() {
    const char byte = Peek();
    if (byte == '\\' && ReadCommand()) return true;
    if (byte == '<' && absl::ascii_isdigit(Peek(1)) && text_.find('>', at_) - at_ < 200) {
      ++at_;
      is_in_angles_ = true;
      Add(marks_.open);
      return true;
    }
    const Spelling* spelling = FindSpelling();
    if (spelling == nullptr) {
      const bool is_emoji = text_.substr(at_).starts_with(kEmojiPrefix);
      if (is_emoji) at_ = std::min(at_ + 4, text_.size());
      return is_emoji;
    }
    at_ += spelling->text.size();
    is_in_angles_ |= spelling->text == "<<";
    if (byte == '#') SkipAll("#");
    if (byte == ';' && begin_ == 0) {  // A comment in a plan file.
      Add(Grammar().Find("#"));
    } else if (byte == '>' && std::exchange(is_in_angles_, false)) {
      Add(marks_.close);
    } else if (byte == '*' && at_ == begin_ + 1 && LastIsNumber() &&
               absl::ascii_isdigit(Peek(Peek() == ' ' ? 1 : 0))) {
      Add(marks_.times);
    } else if (byte == '}' && styled_groups_ > 0) {
      --styled_groups_;
    } else if (spelling->word != kUnknownWord && !(byte == '#' && at_ > begin_ + 1)) {
      Add(spelling->word);
    }
    return true;
  }

  bool ReadCommand() {
    const std::string_view rest = text_.substr(at_ + 1);
    for (const std::string_view style :
         {"text{", "textbf{", "texttt{", "mathrm{", "mathbf{", "boxed{", "emph{"}) {
      if (!rest.starts_with(style)) continue;
      at_ += 1 + style.size();
      ++styled_groups_;
      return true;
    }
    if (!rest.starts_with("begin{") && !rest.starts_with("end{")) return false;
    do {
      at_ = std::min(text_.find('}', at_), text_.size() - 1) + 1;
    } while (Peek() == '{');
    return true;
  }

  // A capital after a small letter begins a new word, as in FillBig.
  void ReadWord() {
    const auto goes_on = [&] {
      if (static_cast<uint8_t>(Peek()) >= 0x80)
        return FindSpelling() == nullptr && !text_.substr(at_).starts_with(kEmojiPrefix);
      return absl::ascii_islower(Peek()) ||
             (absl::ascii_isupper(Peek()) && !absl::ascii_islower(text_[at_ - 1]));
    };
    for (++at_; goes_on();) ++at_;
    std::string word = Lower(text_.substr(begin_, at_ - begin_));
    // In "No. of steps" and "No.1" it stands for "number", and its stop ends no sentence.
    const size_t stop = Peek() == '.' ? 1 : 0;
    const bool is_label = absl::ascii_isdigit(Peek(stop + (Peek(stop) == ' ' ? stop : 0)));
    if (word == "no" && (is_label || text_.substr(at_ + stop).starts_with(" of "))) {
      word = is_label ? "#" : "number";
      at_ += stop;
    }
    // The jugs in pourAB and pourAtoB.
    const bool begins_with_jug =
        word.size() == 2 ? absl::ascii_isupper(text_[begin_ + 1]) : word.substr(1) == "to";
    if (begins_with_jug && Grammar().Find(word) == kUnknownWord) {
      word.resize(1);
      at_ = begin_ + 1;
    }
    const size_t quote = Peek() == '\'' ? 1 : text_.substr(at_).starts_with("’") ? 3 : 0;
    const char ending = quote > 0 ? absl::ascii_tolower(Peek(quote)) : ' ';
    const char* second = ending == 't'   ? "not"
                         : ending == 's' ? "is"
                         : ending == 'l' ? "will"
                         : ending == 'v' ? "have"
                         : ending == 'r' ? "are"
                         : ending == 'm' ? "am"
                         : ending == 'd' ? "would"
                                         : nullptr;
    if (ending == 't' && word != "can") word.pop_back();
    AddWord(word);
    if (word == "digest") ReadDigest();
    if (second == nullptr) return;
    for (at_ += quote; absl::ascii_isalpha(Peek());) ++at_;
    Add(Grammar().Find(second));
  }

  void AddWord(const std::string& text) {
    const Word word = Grammar().Find(text);
    const int place = word - kFirstWord;
    const Word one = kFirstWord + 1;  // It is also a pronoun, so it stays a word.
    if (place >= 0 && place < kNumerals) return Add(word == one ? one : kFirstNumber, place);
    // The hyphen in "5-litre" or "6-step" means nothing.
    if (LastIs(marks_.dash) && !tokens_.back().follows_space && tokens_.size() > 1 &&
        IsNumber(tokens_.end()[-2]) && text_[begin_ - 1] != ' ')
      tokens_.pop_back();
    if (marks_.units[word] && !tokens_.empty()) {
      Token& number = tokens_.back();
      if (number.word == kFirstNumber || number.word == one) {
        number.word = kFirstNumber | kHasUnit | (text.ends_with('s') ? kHasPluralUnit : 0);
        number.end = static_cast<uint32_t>(at_);
        return;
      }
    }
    Add(word, place - kNumerals);  // An ordinal's value.
  }

  void ReadDigest() {
    SkipAll(":= ");
    begin_ = at_;
    uint64_t digest = 0;
    at_ = std::from_chars(text_.data() + at_, text_.data() + text_.size(), digest, 16).ptr -
          text_.data();
    if (at_ > begin_) Add(kFirstNumber, static_cast<int64_t>(digest));
  }

  const Punctuation& marks_ = Marks();
  std::string_view text_;
  std::vector<Token>& tokens_;
  size_t begin_ = 0;
  size_t at_ = 0;
  int styled_groups_ = 0;  // Open ones, such as \text{.
  bool is_in_angles_ = false;
};

}  // namespace

const Punctuation& Marks() {
  static const Punctuation kMarks = [] {
    const auto word = [](std::string_view text) { return Grammar().Find(text); };
    const auto set = [](std::string_view name) { return Grammar().Set(name); };
    return Punctuation{word(","),       word(";"),   word(":"),   word("-"),        word("->"),
                       word("|"),       word("/"),   word("("),   word(")"),        word("="),
                       word("."),       word("+"),   word("*"),   set("Stop"),      set("Verb"),
                       set("PourVerb"), set("Noun"), set("Unit"), set("LabelWord"), set("Roman")};
  }();
  return kMarks;
}

void Tokenize(std::string_view text, std::vector<Token>& tokens) {
  tokens.clear();
  // Every answer ends with an empty text, which is not worth compiling the grammar for.
  if (!text.empty()) Tokenizer(text, tokens).Run();
}

}  // namespace decant::answer
