#include "certificate/claim.h"

#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {
namespace {

std::string SpellAsStated(const std::string& text) {
  const size_t colon = text.find(':');
  if (colon != std::string::npos) {
    return Lower(Trim(text.substr(0, colon))) + ":" +
           FormatState(ParseAmounts(text.substr(colon + 1), "goal"));
  }
  const Pattern pattern = ParsePattern(text, "goal");
  return (pattern.size() == 1 && pattern[0] != kAnyAmount ? "any:" : "") + FormatState(pattern);
}

std::string SpellSelector(const std::string& rule) {
  std::string text;
  for (const std::string& word : std::vector<std::string>(absl::StrSplit(rule, ':'))) {
    const std::string name = Lower(Trim(word));
    text += text.empty() ? name : std::string{':', IsWildcard(name) ? '_' : JugName(name[0] - 'a')};
  }
  return text;
}

void WriteStatedPuzzle(const Puzzle& puzzle, const Model& model, CertificateText& text) {
  static_assert(kInfinite == kUnbounded);
  text.Add("capacities ");
  text.AddNumbers(puzzle.capacities);
  text.EndLine();
  std::vector<std::string_view> kinds;
  if (puzzle.moves.pour) kinds.emplace_back("pour");
  if (puzzle.moves.fill) kinds.emplace_back("fill");
  if (puzzle.moves.empty) kinds.emplace_back("empty");
  text.AddLine(fmt::format("moves {}", fmt::join(kinds, ",")));
  text.AddLine("start " + FormatState(model.start));
  const std::string goal = puzzle.goal.value_or("split:2");
  for (const auto alternative : absl::StrSplit(goal, '|'))
    text.AddLine("goal " + SpellAsStated(std::string(alternative)));
  text.Spend(std::ssize(puzzle.deny) * MostMoves(model.jugs()));
  for (const Pattern& pattern : model.forbid) text.AddLine("forbid " + FormatState(pattern));
  for (const std::string& rule : puzzle.deny) text.AddLine("deny " + SpellSelector(rule));
  if (model.max_moves != kUnbounded) text.AddLine(fmt::format("max_moves {}", model.max_moves));
  Prices prices = puzzle.prices.value_or(Prices());
  for (MovePrice& entry : prices.entries) entry.moves = SpellSelector(entry.moves);
  if (puzzle.prices)
    text.Spend((std::ssize(prices.entries) + std::ssize(kMoveKinds)) * MostMoves(model.jugs()));
  text.AddLine("cost " + SpellCost(puzzle.cost, prices));
}

}  // namespace

void WriteClaim(const Puzzle& puzzle, const Model& model, const SolveResult& answer, int64_t bound,
                CertificateText& text) {
  text.AddLine("decant-certificate 1");
  WriteStatedPuzzle(puzzle, model, text);
  if (answer.status == Status::kUnsolvable) return text.AddLine("claim unsolvable");
  text.AddLine(bound == answer.cost ? fmt::format("claim optimal {}", bound)
                                    : fmt::format("claim between {} {}", bound, answer.cost));
  State state = model.start;
  for (const Move& move : answer.moves) {
    text.Spend(MostMoves(model.jugs()) + std::ssize(model.forbid));
    Apply(move, state);
    text.Add("plan ");
    text.AddNumbers(state);
    text.EndLine();
  }
}

}  // namespace decant
