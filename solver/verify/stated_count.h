// The one number that an answer gives, under AnswerFormat::kCount.
#pragma once

#include <optional>
#include <string>

#include "answer/sentence.h"

namespace decant {

class StatedCount {
 public:
  // It counts solutions if `is_of_list`, and otherwise the cost.
  StatedCount(bool is_of_list, bool is_cost_in_moves)
      : is_of_list_(is_of_list), is_cost_in_moves_(is_cost_in_moves) {}

  void Add(const answer::Sentence& sentence);

  // In decimal, since it may outgrow an integer. Nothing if the answer says that there is no
  // solution. Throws Unreadable.
  std::optional<std::string> Finish() const;

 private:
  bool is_of_list_;
  bool is_cost_in_moves_;
  std::optional<std::string> count_;
  bool says_impossible_ = false;
  bool says_possible_ = false;
};

}  // namespace decant
