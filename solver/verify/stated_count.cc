#include "verify/stated_count.h"

#include "base/text.h"

namespace decant {

void StatedCount::Add(const answer::Sentence& sentence) {
  using enum answer::Statement::Kind;
  says_impossible_ |= sentence.is_denial();
  for (const answer::Statement& statement : sentence.statements) {
    const auto kind = statement.kind;
    says_possible_ |= kind == kAffirmation;
    if (!statement.is_count() || kind == kDigest) continue;
    const bool is_of_moves = kind != kCost && kind != kSolutions;
    const bool is_wanted =
        kind == kNumber ||
        (is_of_list_ ? kind == kSolutions : kind == kCost || (is_of_moves && is_cost_in_moves_));
    if (!is_wanted) continue;
    const std::string count = statement.value > kLargestNumber ? std::string(sentence.digits)
                                                               : std::to_string(statement.value);
    if (count_.value_or(count) != count)
      throw answer::Unreadable(sentence.line, "the answer gives more than one number");
    count_ = count;
  }
}

std::optional<std::string> StatedCount::Finish() const {
  const bool has_solutions = count_ && !(is_of_list_ && count_ == "0");
  if (says_impossible_ && (has_solutions || says_possible_))
    throw answer::Unreadable(
        0, "the answer says both that there is a solution and that there is none");
  if (!says_impossible_ && !count_) throw answer::Unreadable(0, "the answer has no number");
  return has_solutions ? count_ : std::nullopt;
}

}  // namespace decant
