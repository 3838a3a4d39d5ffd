#include "verify/readings.h"

#include <algorithm>
#include <tuple>

#include "base/names.h"
#include "fmt/format.h"

namespace decant {
namespace {

using answer::Unreadable;
using MentionKind = answer::JugMention::Kind;

bool Mentions(const answer::Sentence& sentence, MentionKind kind, bool only_in_moves = false) {
  return (!only_in_moves &&
          std::ranges::count(sentence.order, kind, &answer::JugMention::kind) > 0) ||
         std::ranges::any_of(sentence.statements, [&](const answer::Statement& statement) {
           return (statement.jug.kind == kind || statement.other.kind == kind) &&
                  (!only_in_moves || statement.kind == answer::Statement::Kind::kMove);
         });
}

bool FitsFormat(const answer::Sentence& sentence, AnswerFormat format) {
  if (format == AnswerFormat::kAuto) return true;
  const auto uses = [&](MentionKind kind) {
    return Mentions(sentence, kind, /*only_in_moves=*/true);
  };
  const bool takes_numbers = format != AnswerFormat::kStates && format != AnswerFormat::kLetters;
  return (format == AnswerFormat::kLetters || !uses(MentionKind::kLetter)) &&
         (format == AnswerFormat::kCapacities || !uses(MentionKind::kCapacity)) &&
         (takes_numbers || !uses(MentionKind::kNumber));
}

}  // namespace

Readings::Readings(const Model& model, const VerifyOptions& options, Budget& budget)
    : model_(model),
      options_(options),
      budget_(budget),
      may_renumber_(options.format == AnswerFormat::kAuto) {
  replays_.reserve(6);
  replays_.emplace_back(model, options, budget);
  if (!IsList(options.expect) && options.format == AnswerFormat::kAuto && model.jugs() > 1)
    replays_.emplace_back(model, options, budget).naming().is_mirrored = true;
}

void Readings::Add(const answer::Sentence& sentence) {
  if (!FitsFormat(sentence, options_.format))
    throw Unreadable(sentence.line,
                     fmt::format("this move is not in the format {}", NameOf(options_.format)));
  if (may_renumber_ && Mentions(sentence, MentionKind::kNumber)) {
    may_renumber_ = false;
    const size_t count = replays_.size();
    for (const AnswerFormat numbering : {AnswerFormat::kFromZero, AnswerFormat::kCapacities}) {
      for (size_t index = 0; index < count; ++index) {
        // Assigned, since a copy would not draw on the budget.
        Replay& copy = replays_.emplace_back(model_, options_, budget_) = replays_[index];
        copy.naming().numbering = numbering;
      }
    }
  }
  may_be_mirrored_ |= !sentence.amounts.empty() ||
                      sentence.Has(answer::Statement::Kind::kHolding) ||
                      Mentions(sentence, MentionKind::kVariable);
  for (Replay& replay : replays_) {
    if (replay.findings().IsLegal() || !replay.naming().is_mirrored) replay.Add(sentence);
  }
}

const Replay& Readings::Finish() {
  for (Replay& replay : replays_) replay.Finish();
  // A plan of moves alone is taken to swap the jugs' letters only if that would make it right.
  std::erase_if(replays_, [&](const Replay& replay) {
    return replay.naming().is_mirrored && !may_be_mirrored_ &&
           replay.findings().fault.verdict != Verdict::kAccepted;
  });
  // If none is legal, the fault is shown in the one that makes the most sense.
  const Replay& best = *std::ranges::max_element(replays_, {}, [](const Replay& replay) {
    const Findings& found = replay.findings();
    return std::tuple(found.IsLegal(), found.IsLegal() && !replay.naming().is_mirrored,
                      replay.naming().names_real_jugs, found.legal_steps);
  });
  const Findings& found = best.findings();
  const bool is_mirrored = best.naming().is_mirrored;
  // Only moves that name the jugs by their sizes can show that the states are in another order.
  if (is_mirrored && !(best.has_moves() && best.naming().reading == AnswerFormat::kCapacities))
    throw Unreadable(replays_[0].findings().fault.line,
                     "the jugs seem to be in the reverse of the puzzle's order");
  if (found.doubt) throw Unreadable(found.doubt->line, found.doubt->message);
  for (const Replay& other : replays_) {
    const Findings& rival = other.findings();
    if (rival.IsLegal() && other.naming().is_mirrored == is_mirrored &&
        rival.tally.digest != found.tally.digest) {
      throw Unreadable(
          0, fmt::format("the jug numbers can be read as {} or as {}; choose with --answer-format",
                         NameOf(best.naming().numbering), NameOf(other.naming().numbering)));
    }
  }
  return best;
}

}  // namespace decant
