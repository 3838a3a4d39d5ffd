// The one number that an answer gives, under AnswerFormat::kCount.
#pragma once

#include <optional>

#include "model/answer.h"

namespace decant {

class StatedCount {
 public:
  void Add(const AnswerLine& line) {
    says_impossible_ |= line.says_impossible;
    for (const Claim& claim : line.claims) {
      Candidate& candidate = claim.kind == Claim::Kind::kNumber ? bare_ : named_;
      if (candidate.value.value_or(claim.value) != claim.value)
        candidate.conflict_line = line.number;
      candidate.value = claim.value;
    }
  }

  // Nothing if it says that there is no solution. Throws Unreadable.
  std::optional<uint64_t> Finish() const {
    // "7 moves" outweighs the other numbers in an explanation.
    const Candidate& taken = named_.value ? named_ : bare_;
    if (says_impossible_ && !named_.value) return std::nullopt;
    if (says_impossible_)
      throw Unreadable(0, "the answer says there is no solution, and gives a count");
    if (taken.conflict_line > 0)
      throw Unreadable(taken.conflict_line, "the answer gives more than one number");
    if (!taken.value) throw Unreadable(0, "the answer has no number");
    return taken.value;
  }

 private:
  struct Candidate {
    std::optional<uint64_t> value;
    int64_t conflict_line = 0;
  };

  Candidate named_;
  Candidate bare_;
  bool says_impossible_ = false;
};

}  // namespace decant
