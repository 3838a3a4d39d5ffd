#include "verify/readings.h"

#include <algorithm>
#include <tuple>

#include "base/names.h"
#include "fmt/format.h"

namespace decant {
namespace {

bool Mentions(const AnswerLine& line, JugMention::Kind kind) {
  return std::ranges::any_of(line.statements, [&](const Statement& statement) {
    return statement.move.from.kind == kind || statement.move.to.kind == kind;
  });
}

bool FitsFormat(const AnswerLine& line, AnswerFormat format) {
  using Mention = JugMention::Kind;
  if (format == AnswerFormat::kAuto) return true;
  const bool takes_numbers = format != AnswerFormat::kStates && format != AnswerFormat::kLetters;
  return (format == AnswerFormat::kLetters || !Mentions(line, Mention::kLetter)) &&
         (format == AnswerFormat::kCapacities || !Mentions(line, Mention::kCapacity)) &&
         (takes_numbers || !Mentions(line, Mention::kNumber));
}

}  // namespace

Readings::Readings(const Model& model, const VerifyOptions& options, Budget& budget)
    : model_(model), options_(options), budget_(budget), meter_(budget) {
  replays_.reserve(3);
  replays_.emplace_back(model, options, /*is_mirrored=*/false, budget);
  if (!IsList(options.expect) && options.format == AnswerFormat::kAuto && !options.strict)
    mirrored_.emplace(model, options, /*is_mirrored=*/true, budget);
}

void Readings::Add(const AnswerLine& line) {
  if (!FitsFormat(line, options_.format)) {
    throw Unreadable(line.number,
                     fmt::format("this move is not in the format {}", NameOf(options_.format)));
  }
  const bool has_number =
      std::ranges::count(line.names, JugMention::Kind::kNumber, &JugMention::kind) > 0 ||
      Mentions(line, JugMention::Kind::kNumber);
  if (options_.format == AnswerFormat::kAuto && replays_.size() == 1 && has_number) {
    for (const AnswerFormat numbering : {AnswerFormat::kFromZero, AnswerFormat::kCapacities}) {
      // Assigned, since a copy would not draw on the budget.
      Replay& fork = replays_.emplace_back(model_, options_, /*is_mirrored=*/false, budget_) =
          replays_[0];
      fork.naming().set_numbering(numbering);
    }
  }
  for (Replay& replay : replays_) replay.Add(line);
  if (mirrored_ && mirrored_->IsLegal()) mirrored_->Add(line);
  meter_.Tick(line.statements.size() + 1);
}

const Replay& Readings::Finish() {
  for (Replay& replay : replays_) replay.Finish();
  // If none is legal, the fault is shown in the one that makes the most sense.
  const Replay& best = *std::ranges::max_element(replays_, {}, [](const Replay& replay) {
    return std::tuple(replay.IsLegal(), replay.naming().names_real_jugs(), replay.legal_steps());
  });
  for (const Replay& other : replays_) {
    if (!other.IsLegal() || other.digest() == best.digest()) continue;
    throw Unreadable(
        0, fmt::format("the jug numbers can be read as {} or as {}; choose with --answer-format",
                       NameOf(best.naming().reading()), NameOf(other.naming().reading())));
  }
  if (!best.IsLegal() && best.naming().is_foreign())
    throw Unreadable(best.fault().line, "it is not clear which jugs the names mean");
  if (!best.IsLegal() && mirrored_ && mirrored_->IsLegal()) {
    mirrored_->Finish();
    if (mirrored_->fault().verdict == Verdict::kAccepted)
      throw Unreadable(best.fault().line,
                       "the jugs seem to be in the reverse of the puzzle's order");
  }
  const Fault& ambiguity = best.ambiguity();
  if (ambiguity.verdict == Verdict::kUnreadable)
    throw Unreadable(ambiguity.line, ambiguity.message);
  return best;
}

}  // namespace decant
