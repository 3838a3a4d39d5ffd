// What takes more than one line to tell: titles, JSON, and a first line of counts.
#include "io/answer_reader.h"

#include <algorithm>
#include <array>
#include <string>

#include "fmt/format.h"
#include "io/answer_grammar.h"
#include "io/answer_json.h"
#include "io/line_reader.h"
#include "runtime/failure.h"

namespace decant {
namespace {

using Kind = Token::Kind;
constexpr size_t kLongestAnswerLine = size_t{64} << 20;

bool SaysImpossible(std::string_view text) {
  constexpr size_t kLongest = 300;
  constexpr auto kAlone = std::to_array<std::string_view>({"no", "false", "none", "null", "-1"});
  constexpr auto kPhrases = std::to_array<std::string_view>(
      {"impossible", "no solution", "not possible", "unsolvable", "not solvable", "no path",
       "no way", "no plan", "cannot be solved", "unreachable", "not reachable", "不可能", "无解"});
  if (text.size() > kLongest) return false;
  const std::string lower = Lower(Trim(text));
  const std::string_view word = std::string_view(lower).substr(0, lower.find_last_not_of(".!") + 1);
  const auto has = [&](std::string_view phrase) { return lower.find(phrase) != std::string::npos; };
  // Giving up is not a claim that there is no solution, and neither is a double negative.
  const bool is_hedged =
      has("not impossible") || has("time") || has("gave up") || has("error") || has("?");
  return std::ranges::count(kAlone, word) > 0 || (!is_hedged && std::ranges::any_of(kPhrases, has));
}

int64_t OpenBrackets(std::string_view text) {
  int64_t open = 0;
  for (const char byte : text)
    open += (byte == '[' || byte == '{' ? 1 : 0) - (byte == ']' || byte == '}' ? 1 : 0);
  return open;
}

class Reader {
 public:
  Reader(const Model& model, AnswerFormat format, const std::function<void(const AnswerLine&)>& add)
      : model_(model), format_(format), add_(add) {
    context_.jugs = model.jugs();
  }

  void Read(std::istream& stream) {
    LineReader lines(stream, kLongestAnswerLine);
    for (std::string text; lines.Next(text);) {
      line_.number = lines.number();
      const std::string_view trimmed = Trim(text);
      if (trimmed.empty()) {
        line_.after_blank = true;
      } else if (trimmed[0] == '[' || trimmed[0] == '{') {
        ReadBracketed(std::string(trimmed), lines);
      } else {
        ReadLine(trimmed, /*may_be_title=*/true);
      }
    }
    if (counts_) add_(*counts_);
    if (first_title_ && !has_content_) throw Unreadable(*first_title_);
  }

 private:
  void ReadBracketed(std::string text, LineReader& lines) {
    // decant's own lists, which may be very long, need no JSON parser.
    if (text.starts_with(R"({"states":[[)") && text.ends_with("]]}") &&
        text.find('"', 9) == std::string::npos) {
      return ReadLine("solution:" + text.substr(10), /*may_be_title=*/false);
    }
    std::string more;
    for (int64_t open = OpenBrackets(text); open > 0; open += OpenBrackets(more)) {
      if (!lines.Next(more)) throw Unreadable(line_.number, "a bracket is never closed");
      text += ' ' + more;
      if (text.size() > kLongestAnswerLine) {
        throw BadInput(fmt::format("the JSON at line {} is longer than the limit of {} MiB",
                                   line_.number, kLongestAnswerLine >> 20));
      }
    }
    if (text.find('"') == std::string::npos || !Json::accept(text))
      return ReadLine(text, /*may_be_title=*/true);
    try {
      SpellJsonAnswer(ParseJson(text),
                      [&](std::string_view spelled) { ReadLine(spelled, /*may_be_title=*/false); });
    } catch (const Failure& failure) {
      if (failure.status() != Status::kError) throw;
      throw Unreadable(line_.number, failure.what());
    }
  }

  void ReadLine(std::string_view text, bool may_be_title) {
    // As `solve` prints it. It claims nothing.
    constexpr std::string_view kDisclaimer = "(may not be optimal)";
    if (text.ends_with(kDisclaimer)) text.remove_suffix(kDisclaimer.size());
    Tokenize(text, tokens_);
    const bool names_by_number = format_ != AnswerFormat::kAuto &&
                                 format_ != AnswerFormat::kStates &&
                                 format_ != AnswerFormat::kLetters;
    context_.pairs_are_moves = model_.jugs() > 2 && !has_states_ &&
                               (names_by_number || format_ == AnswerFormat::kAuto) &&
                               !Has(Kind::kUnknown) && IsOnlyPairs();
    const Token* stray = ParseAnswerLine(tokens_, context_, line_);
    line_.says_impossible =
        (stray != nullptr || line_.statements.size() < 2) && SaysImpossible(text);
    if (line_.says_impossible) {
      line_.statements.clear();
      line_.claims.clear();
    } else if (stray != nullptr ||
               (!has_steps_ && line_.restates && !line_.statements.empty() && StatesThePuzzle())) {
      const Unreadable fault(
          line_.number, fmt::format("cannot place {} in {}",
                                    Quote(stray != nullptr ? stray->text : text), Quote(text)));
      if (has_steps_ || !may_be_title || !IsTitle()) throw Unreadable(fault);
      if (!first_title_) first_title_ = fault;
      return;
    }
    Deliver();
  }

  bool Has(Kind kind) const {
    return std::ranges::find(tokens_, kind, &Token::kind) != tokens_.end();
  }

  std::vector<int64_t> Numbers() const {
    std::vector<int64_t> numbers;
    for (const Token& token : tokens_) {
      if (token.kind == Kind::kNumber) numbers.push_back(token.value);
    }
    return numbers;
  }

  // Beside a state or an arrow, two numbers are more likely a damaged state than a pour.
  bool IsOnlyPairs() const {
    size_t run = 0;
    for (const Token& token : tokens_) {
      run = token.kind == Kind::kNumber ? run + 1 : token.kind == Kind::kSeparator ? run : 0;
      if (run > 2 || token.kind == Kind::kArrow) return false;
    }
    return true;
  }

  // Whether the line's numbers are all the puzzle's own, as in "Jugs 8 5 3, goal 4 4 0".
  bool StatesThePuzzle() const {
    std::vector<int64_t> rest = Numbers();
    State goal;
    for (const Clause& clause : model_.goal.Clauses(model_.jugs())) {
      if (!clause.empty()) goal.push_back(clause[0].amount);
    }
    for (const auto& known : {model_.capacities, model_.start, goal}) {
      const auto found = std::search(rest.begin(), rest.end(), known.begin(), known.end());
      if (found != rest.end()) rest.erase(found, found + std::ssize(known));
    }
    return rest.empty();
  }

  // Text before the first step is a title unless it could be a step: it names a jug last, or has a
  // verb with something to act on, or as many numbers as a state.
  bool IsTitle() const {
    const bool has_verb =
        Has(Kind::kPour) || Has(Kind::kFill) || Has(Kind::kEmpty) || Has(Kind::kMove);
    const auto last =
        std::ranges::find_if(tokens_.rbegin(), tokens_.rend(), [](const Token& token) {
          return token.kind != Kind::kEnd && token.kind != Kind::kPeriod &&
                 token.kind != Kind::kClose;
        });
    const bool names_jug =
        last != tokens_.rend() && last->kind == Kind::kLetter && last->value < model_.jugs();
    const bool starts_with_verb = tokens_[0].kind == Kind::kFill ||
                                  tokens_[0].kind == Kind::kEmpty ||
                                  Lower(tokens_[0].text) == "pour";
    if (names_jug || starts_with_verb || line_.label) return false;
    const bool has_direction = Has(Kind::kFrom) || Has(Kind::kTo) || Has(Kind::kArrow);
    const bool names_later_jug = std::ranges::any_of(tokens_, [&](const Token& token) {
      return token.kind == Kind::kLetter && token.value > 0 && token.value < model_.jugs();
    });
    if (has_direction && (has_verb || names_later_jug)) return false;
    if (Has(Kind::kArrow) && Numbers().empty()) return false;
    if (StatesThePuzzle() && !(has_verb && Has(Kind::kLetter))) return true;
    const bool states_count = !line_.claims.empty() || Has(Kind::kMovesNoun) ||
                              Has(Kind::kCostNoun) || Has(Kind::kSolutionsNoun);
    return !has_verb && !states_count && !Has(Kind::kArrow) && !HasRunOfJugs();
  }

  // Two numbers in a row that could be amounts; a date's year could not.
  bool HasRunOfJugs() const {
    const std::vector<int64_t> numbers = Numbers();
    const int64_t largest = std::ranges::max(model_.capacities);
    return numbers.size() > 1 && std::ranges::all_of(numbers, [&](int64_t number) {
             return number < std::max<int64_t>(2 * largest, 1900);
           });
  }

  void Deliver() {
    const bool has_state = std::ranges::any_of(line_.statements, &Statement::is_state);
    if (has_state && has_pairs_ && !counts_)
      throw Unreadable(line_.number, "states follow lines with too few amounts");
    const bool may_be_counts = !has_content_ && line_.statements.size() == 1 &&
                               tokens_.size() <= 3 && Numbers().size() + 1 == tokens_.size() &&
                               Numbers() != model_.start;
    if (counts_ && !line_.statements.empty()) ReleaseCounts();
    has_content_ |= !line_.statements.empty() || !line_.claims.empty() || line_.says_impossible;
    has_steps_ |= !line_.statements.empty();
    if (may_be_counts) {
      counts_ = line_;
      numbers_of_counts_ = Numbers();
    } else {
      has_states_ |= has_state;
      has_pairs_ |=
          context_.pairs_are_moves && !line_.statements.empty() && !has_state && !HasWords();
      add_(line_);
    }
    if (line_.label) context_.next_label = *line_.label + 1;
    line_.after_blank = false;
    line_.continues = tokens_.size() > 2 && tokens_[tokens_.size() - 2].kind == Kind::kArrow &&
                      !line_.statements.empty();
  }

  bool HasWords() const {
    return Has(Kind::kPour) || Has(Kind::kFill) || Has(Kind::kEmpty) || Has(Kind::kMove) ||
           Has(Kind::kLetter) || Has(Kind::kTo);
  }

  // A first line such as "6 19" is a step, unless moves in words follow: then it is their number
  // and their cost.
  void ReleaseCounts() {
    AnswerLine first = std::exchange(counts_, std::nullopt).value();
    if (!line_.statements[0].is_state && HasWords()) {
      first.statements.clear();
      first.claims = {{Claim::Kind::kLength, static_cast<uint64_t>(numbers_of_counts_[0])}};
      if (numbers_of_counts_.size() > 1)
        first.claims.push_back({Claim::Kind::kCost, static_cast<uint64_t>(numbers_of_counts_[1])});
    } else if (!first.statements[0].is_state && line_.statements[0].is_state) {
      throw Unreadable(first.number, "the line has too few amounts");
    }
    add_(first);
  }

  const Model& model_;
  const AnswerFormat format_;
  const std::function<void(const AnswerLine&)>& add_;
  LineContext context_;
  std::vector<Token> tokens_;
  AnswerLine line_;
  std::optional<AnswerLine> counts_;
  std::vector<int64_t> numbers_of_counts_;
  std::optional<Unreadable> first_title_;
  bool has_content_ = false;
  bool has_steps_ = false;
  bool has_states_ = false;
  bool has_pairs_ = false;
};

}  // namespace

void ReadAnswer(std::istream& stream, const Model& model, AnswerFormat format,
                const std::function<void(const AnswerLine&)>& add) {
  Reader(model, format, add).Read(stream);
}

}  // namespace decant
