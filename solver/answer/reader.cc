#include "answer/reader.h"

#include <array>
#include <optional>
#include <utility>

#include "answer/layout.h"
#include "answer/selection.h"
#include "answer/tool_output.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::answer {
namespace {

// Only an answer up to this size is searched for its parts. A longer one is read as a stream.
constexpr size_t kMostHeld = size_t{1} << 20;

// Decides what becomes of the sentences that were not understood.
class Guarantee {
 public:
  explicit Guarantee(const VerifyOptions& options) : options_(options) {}

  void Check(Sentence& sentence) {
    if (!sentence.problem.empty()) return PassOver(sentence);
    const bool is_count = options_.format == AnswerFormat::kCount &&
                          std::ranges::any_of(sentence.statements, [](const Statement& statement) {
                            return statement.kind >= Statement::Kind::kMoves;
                          });
    if (!sentence.has_step && !is_count) return;
    if (obstacle_) throw Unreadable(*obstacle_);
    has_begun_ = true;
  }

  // Text that is all passed over is not an empty answer.
  void Finish() const {
    if (passed_over_ && !has_begun_) throw Unreadable(*passed_over_);
  }

 private:
  void PassOver(Sentence& sentence) {
    const bool may_be_final = !options_.final && !options_.strict && !IsList(options_.expect);
    sentence.guess =
        sentence.problem + (may_be_final ? "; --final judges only the last answer in a reply" : "");
    const Unreadable unreadable(sentence.line, sentence.guess);
    if (has_begun_ || options_.strict || sentence.signs.holds_step || sentence.signs.holds_denial ||
        sentence.is_in_structure)
      throw Unreadable(unreadable);
    if (!passed_over_) passed_over_ = unreadable;
    obstacle_ = sentence.signs.has_negation || sentence.signs.may_be_step
                    ? std::optional(unreadable)
                    : std::nullopt;
  }

  const VerifyOptions& options_;
  bool has_begun_ = false;
  std::optional<Unreadable> passed_over_;  // The first such sentence,
  std::optional<Unreadable> obstacle_;     // and the last, if no answer may follow it.
};

// What a sentence outside the answer plainly says of it. If that is false, no verdict is sure.
Sentence ClaimsOf(const Sentence& sentence, bool is_before) {
  using Kind = Statement::Kind;
  Sentence claims{.line = sentence.line,
                  .is_outside = true,
                  .amounts = sentence.amounts,
                  .order = sentence.order};
  for (Statement statement : sentence.statements) {
    const bool is_count = statement.kind >= Kind::kMoves && statement.kind != Kind::kSolutions;
    const bool is_amount = statement.kind == Kind::kHolding || statement.kind == Kind::kState;
    const bool is_plain = !std::exchange(statement.is_loose, true);
    if (is_before ? is_count : is_plain && (is_count || is_amount))
      claims.statements.push_back(statement);
  }
  return claims;
}

std::string Spell(const JugMention& jug) {
  using enum JugMention::Kind;
  if (jug.kind == kOther) return "the other jug";
  if (jug.kind == kSource) return "the source";
  if (jug.kind == kTarget) return "the target";
  if (jug.kind == kNumber) return fmt::format("jug {}", jug.value);
  if (jug.kind == kCapacity) return fmt::format("the jug of {}", jug.value);
  return {JugName(static_cast<int>(jug.value))};
}

std::string Spell(const Statement& statement, const Sentence& sentence, int jugs) {
  using Kind = Statement::Kind;
  const int64_t value = statement.value;
  const std::string jug = Spell(statement.jug);
  if (statement.kind == Kind::kMove) {
    if (statement.jug.kind == JugMention::Kind::kNone) return "fill " + Spell(statement.other);
    if (statement.other.kind == JugMention::Kind::kNone) return "empty " + jug;
    return fmt::format("pour {} to {}", jug, Spell(statement.other));
  }
  if (statement.kind == Kind::kState)
    return "state " + FormatState(std::span(sentence.amounts).subspan(value, jugs));
  if (statement.kind == Kind::kAlias) return fmt::format("{} is {}", jug, Spell(statement.other));
  if (statement.kind == Kind::kHolding) {
    if (value > Statement::kGoalAmount) return fmt::format("{} holds {}", jug, value);
    return jug + (value == Statement::kFull ? " is full" : " holds the goal's amount");
  }
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"a jug of {}", "a heading", "a plan begins", "the plan is told again", "no solution",
       "there is a solution", "{} is moved", "{} is moved", "an amount of {}", "room for {}",
       "two jugs hold {}", "{} moves", "{} steps", "length {}", "cost {}",
       "the fewest moves are {}", "{} solutions", "a digest", "the number {}"});
  const auto index = static_cast<size_t>(statement.kind) - static_cast<size_t>(Kind::kCapacity);
  return fmt::format(fmt::runtime(kOthers.at(index)), value);
}

}  // namespace

void ReadAnswer(std::istream& stream, const Model& model, const VerifyOptions& options,
                Budget& budget, const SentenceSink& sink) {
  LineReader reader(stream, kPieceOfALine);
  std::string text;
  bool is_whole = false;
  for (std::string piece; !is_whole && text.size() <= kMostHeld;) {
    is_whole = !reader.NextPiece(piece);
    if (!is_whole) (text += piece) += reader.is_mid_line() ? "" : "\n";
  }
  if (!is_whole && options.final) throw Unreadable(0, "--final reads a reply of at most 1 MiB");

  if (is_whole && !options.strict) LeaveOutThinking(text);
  if (is_whole) RewriteToolOutput(text);
  const Selection selection =
      is_whole && !options.strict ? SelectAnswer(text, model, options, budget) : Selection{text};

  Lines lines(selection.text, selection.first_line, budget, is_whole ? nullptr : &reader);
  Guarantee guarantee(options);
  size_t next = 0;
  ReadSentences(lines, model, [&](Sentence& sentence) {
    const size_t index = next++;
    if (index < selection.first_sentence || index > selection.last_sentence) {
      if (index < selection.first_claim || index > selection.last_claim) return;
      sentence = ClaimsOf(sentence, /*is_before=*/index < selection.first_sentence);
      return sink(sentence);
    }
    guarantee.Check(sentence);
    if (sentence.guess.empty()) sentence.guess = selection.guess;
    sink(sentence);
  });
  guarantee.Finish();
}

std::string Explain(const Sentence& sentence, int jugs) {
  if (!sentence.problem.empty()) return "passed over";
  std::vector<std::string> parts;
  for (const Statement& statement : sentence.statements)
    parts.push_back(Spell(statement, sentence, jugs));
  return parts.empty() ? "harmless" : fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace decant::answer
