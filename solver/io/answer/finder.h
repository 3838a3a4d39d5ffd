// Finds the answer proper within a reply: its one <answer> element, or else its one fenced block
// that holds a plan, or else all but its <think> elements.
#pragma once

#include <deque>
#include <functional>

#include "io/answer/lines.h"

namespace decant {

// Marks the other text as outside. Throws Unreadable.
void FindAnswer(std::deque<TextLine>& lines,
                const std::function<bool(std::deque<TextLine>)>& holds_plan);

bool IsFence(std::string_view line);

}  // namespace decant
