// Which part of a reply is its answer.
#pragma once

#include <cstdint>
#include <string>

#include "decant/verify.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant::answer {

struct Selection {
  std::string text;
  int64_t first_line = 1;
  int64_t passed_over_line = 0;  // Of words before a heading such as "Final answer", if any.
  bool needs_plan = false;       // It is the log of another tool.
  // Which of the text's sentences, counted from 0.
  size_t first_sentence = 0;
  size_t last_sentence = SIZE_MAX;
  // From here on, the sentences around the answer must not contradict it.
  size_t first_claim = 0;
};

// Both throw Unreadable. The second is the last resort of the first, under `final`.
Selection SelectAnswer(std::string text, const Model& model, const VerifyOptions& options,
                       Budget& budget);
void NarrowToLastPlan(Selection& selection, const Model& model, bool is_count, Budget& budget);

}  // namespace decant::answer
