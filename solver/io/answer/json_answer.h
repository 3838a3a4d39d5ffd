// Answers in JSON are spelled out as lines of text, so that one grammar reads them all.
#pragma once

#include "io/answer/interpreter.h"
#include "io/answer/lines.h"

namespace decant {

// If the line just taken begins a JSON value, reads that, of any size, in constant memory. Throws
// Unreadable for broken JSON, and for a list under an unknown key.
bool ReadJsonAnswer(const Model& model, const TextLine& line, AnswerLines& lines,
                    Interpreter& interpreter);

}  // namespace decant
