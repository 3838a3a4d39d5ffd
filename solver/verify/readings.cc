#include "verify/readings.h"

#include <algorithm>
#include <tuple>

#include "fmt/format.h"
#include "text/names.h"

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
    : format_(options.format), meter_(budget) {
  replays_.reserve(3);
  replays_.emplace_back(model, options.expect, budget).set_numbering(format_);
}

void Readings::Add(const AnswerLine& line) {
  if (!FitsFormat(line, format_)) {
    throw Unreadable(line.number,
                     fmt::format("this move is not in the format {}", NameOf(format_)));
  }
  if (format_ == AnswerFormat::kAuto && replays_.size() == 1 &&
      Mentions(line, JugMention::Kind::kNumber)) {
    replays_[0].set_numbering(AnswerFormat::kFromOne);
    for (const AnswerFormat numbering : {AnswerFormat::kFromZero, AnswerFormat::kCapacities}) {
      replays_.emplace_back(replays_[0]).set_numbering(numbering);
    }
  }
  for (Replay& replay : replays_) replay.Add(line);
  meter_.Tick(line.statements.size() + 1);
}

const Replay& Readings::Finish() {
  for (Replay& replay : replays_) replay.Finish();
  // If none is legal, the fault is shown in the one that makes the most sense.
  const Replay& best = *std::ranges::max_element(replays_, {}, [](const Replay& replay) {
    return std::tuple(replay.IsLegal(), replay.names_real_jugs(), replay.legal_steps());
  });
  for (const Replay& other : replays_) {
    if (!other.IsLegal() || other.digest() == best.digest()) continue;
    throw Unreadable(
        0, fmt::format("the jug numbers can be read as {} or as {}; choose with --answer-format",
                       NameOf(best.reading()), NameOf(other.reading())));
  }
  return best;
}

}  // namespace decant
