// Which part of a reply is its answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "decant/verify.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant::answer {

struct Selection {
  std::string_view text;
  int64_t first_line = 1;
  // Which of the text's sentences, counted from 0.
  size_t first_sentence = 0;
  size_t last_sentence = SIZE_MAX;
  // The claims of these sentences around it are no part of it, but must not contradict it.
  size_t first_claim = SIZE_MAX;
  size_t last_claim = 0;
  std::string guess{};  // Why it may not be all of the answer, if so.
};

// Replaces each <think> element with spaces. Throws Unreadable if one is never closed.
void LeaveOutThinking(std::string& text);

// Both throw Unreadable. The second is the last resort of the first, under `final`.
Selection SelectAnswer(std::string_view text, const Model& model, const VerifyOptions& options,
                       Budget& budget);
Selection SelectLastPlan(std::string_view text, const Model& model, bool is_count, Budget& budget);

}  // namespace decant::answer
