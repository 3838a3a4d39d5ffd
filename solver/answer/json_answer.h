// JSON of any size: lists of states, of moves, of objects that are steps, or of such lists.
#pragma once

#include "answer/prose.h"

namespace decant::answer {

// Where JSON begins in a line, or npos. A list of numbers on one line is left to the grammar.
size_t FindJson(std::string_view line, std::string_view ahead);

// Reads the value at the start of `line`, and leaves in `line` what follows it.
void ReadJson(Line& line, Lines& lines, ProseReader& prose);

}  // namespace decant::answer
