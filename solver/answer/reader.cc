#include "answer/reader.h"

#include <optional>
#include <span>

#include "answer/layout.h"
#include "answer/plainness.h"
#include "answer/selection.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::answer {
namespace {

// Refuses an answer that could not be accepted, whatever its steps come to.
class Guarantee {
  using Form = Sentence::Form;
  using Kind = Statement::Kind;

 public:
  Guarantee(const VerifyOptions& options, bool needs_plan)
      : options_(options), needs_plan_(needs_plan) {}

  void Check(const Sentence& sentence) {
    if (sentence.form == Form::kUnknown) PassOver(sentence);
    if (sentence.form >= Form::kProse && !prose_) {
      prose_.emplace(sentence.line, sentence.form == Form::kUnknown
                                        ? sentence.problem
                                        : Quote(Trim(sentence.text)) + " is no step");
    }
    has_denial_ |= sentence.is_denial();
    has_step_ |= sentence.has_step || sentence.label;
    assertions_ += sentence.form != Form::kSetup && !sentence.Has(Kind::kHeading) ? 1 : 0;
    has_bare_denial_ |= sentence.Has(Kind::kBareDenial);
    const bool is_count = options_.format == AnswerFormat::kCount && sentence.has_count();
    if (sentence.form == Form::kUnknown || (!sentence.has_step && !is_count)) return;
    if (obstacle_) throw Unreadable(*obstacle_);
    has_begun_ = true;
  }

  // An answer with no step is a denial or is empty, and it must be that and nothing else.
  void Finish() const {
    if (needs_plan_ && !has_begun_)
      throw Unreadable(0, "the log has no plan, and cannot prove that there is none");
    if (has_denial_ && (has_step_ || prose_ || (has_bare_denial_ && assertions_ > 1)))
      throw Unreadable(prose_ ? prose_->line() : 0,
                       "a denial counts only if it is the whole answer");
    if (prose_ && !has_begun_) throw Unreadable(*prose_);
  }

 private:
  void PassOver(const Sentence& sentence) {
    const Unreadable unreadable(sentence.line, sentence.problem);
    const Signs& signs = sentence.signs;
    if (has_begun_ || options_.strict || sentence.must_be_step() || signs.holds_step ||
        signs.holds_denial || signs.names_jug)
      throw Unreadable(unreadable);
    obstacle_ = signs.has_negation || signs.may_be_step ? std::optional(unreadable) : std::nullopt;
  }

  const VerifyOptions& options_;
  bool needs_plan_;
  bool has_begun_ = false;
  bool has_step_ = false;  // Or the number of one.
  bool has_denial_ = false;
  bool has_bare_denial_ = false;
  int64_t assertions_ = 0;              // Sentences other than prompts and headings.
  std::optional<Unreadable> prose_;     // The first sentence that is not plain.
  std::optional<Unreadable> obstacle_;  // The last one passed over, if no step may follow it.
};

std::string Spell(const JugMention& jug) {
  using enum JugMention::Kind;
  if (jug.kind == kSource) return "the source";
  if (jug.kind == kTarget) return "the target";
  if (jug.kind == kNumber) return fmt::format("jug {}", jug.value);
  if (jug.kind == kCapacity) return fmt::format("the jug of {}", jug.value);
  return {JugName(static_cast<int>(jug.value))};
}

std::string Spell(const Statement& statement, const Sentence& sentence, int jugs) {
  using enum Statement::Kind;
  const int64_t value = statement.value;
  const std::string jug = Spell(statement.jug);
  // clang-format off
  switch (statement.kind) {
    case kMove:
      if (statement.jug.kind == JugMention::Kind::kNone) return "fill " + Spell(statement.other);
      if (statement.other.kind == JugMention::Kind::kNone) return "empty " + jug;
      return fmt::format("pour {} to {}", jug, Spell(statement.other));
    case kState: return "state " + FormatState(std::span(sentence.amounts).subspan(value, jugs));
    case kHolding:
      if (value > Statement::kGoalAmount) return fmt::format("{} holds {}", jug, value);
      return jug + (value == Statement::kFull ? " is full" : " holds the goal's amount");
    case kAlias: return fmt::format("{} is {}", jug, Spell(statement.other));
    case kOtherOrder: return "the jugs in another order";
    case kHeading: return "a heading";
    case kDenial: case kBareDenial: return "no solution";
    case kAffirmation: return "there is a solution";
    case kMoved: return fmt::format("{} is moved", value);
    case kSomewhere: return fmt::format("an amount of {}", value);
    case kMoves: return fmt::format("{} moves", value);
    case kSteps: return fmt::format("{} steps", value);
    case kLength: return fmt::format("length {}", value);
    case kCost: return fmt::format("cost {}", value);
    case kVague: case kNumber: return fmt::format("the number {}", value);
    case kSolutions: return fmt::format("{} solutions", value);
    case kDigest: break;
  }
  // clang-format on
  return "a digest";
}

}  // namespace

AnswerText::AnswerText(std::istream& stream) : rest_(stream, kPieceOfALine) {
  constexpr size_t kMostHeld = size_t{1} << 20;
  for (std::string piece; !is_held_ && text_.size() <= kMostHeld;) {
    is_held_ = !rest_.NextPiece(piece);
    if (!is_held_) (text_ += piece) += rest_.is_mid_line() ? "" : "\n";
  }
}

std::string AnswerText::Read(const Model& model, const VerifyOptions& options, Budget& budget,
                             const SentenceSink& sink) {
  if (!is_held_ && options.final) throw Unreadable(0, "--final reads a reply of at most 1 MiB");
  const Selection selection =
      is_held_ ? SelectAnswer(text_, model, options, budget) : Selection{text_};
  Guarantee guarantee(options, selection.needs_plan);
  Plainness plainness(model, options);
  if (selection.passed_over_line > 0)
    plainness.Object(selection.passed_over_line, "was passed over");
  Lines lines(selection.text, selection.first_line, budget, is_held_ ? nullptr : &rest_);
  size_t next = 0;
  ReadSentences(lines, model, [&](Sentence& sentence) {
    const size_t index = next++;
    sentence.is_outside = index < selection.first_sentence || index > selection.last_sentence;
    // A "No" outside the answer is the reply to some other question.
    if (sentence.is_outside &&
        (index < selection.first_claim || sentence.form == Sentence::Form::kUnknown ||
         sentence.Has(Statement::Kind::kBareDenial)))
      return plainness.Object(sentence.line, "was passed over");
    if (!sentence.is_outside) guarantee.Check(sentence);
    plainness.Add(sentence);
    sink(sentence);
  });
  guarantee.Finish();
  return plainness.objection();
}

std::string Explain(const Sentence& sentence, int jugs) {
  using Form = Sentence::Form;
  if (sentence.form == Form::kUnknown) return "passed over";
  std::vector<std::string> parts;
  for (const Statement& statement : sentence.statements)
    parts.push_back(Spell(statement, sentence, jugs));
  if (parts.empty()) parts.emplace_back("harmless");
  return fmt::format("{}{}", fmt::join(parts, "; "),
                     sentence.form == Form::kProse ? " (prose)" : "");
}

}  // namespace decant::answer
