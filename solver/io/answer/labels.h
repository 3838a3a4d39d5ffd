// What numbers the steps and the solutions: "3.", "Step 3:", "State 3:", "Solution 2".
#pragma once

#include <cstdint>
#include <vector>

#include "io/answer/tokens.h"
#include "model/answer.h"

namespace decant {

// The value of a kPeriod that stands for a label within a line.
inline constexpr int64_t kLabelMark = '#';

// Takes the heading and the labels out of the tokens, and notes them in the line. `due` is the
// number that the next step should have.
void TakeLabels(int64_t jugs, int64_t due, std::vector<Token>& tokens, AnswerLine& line);

}  // namespace decant
