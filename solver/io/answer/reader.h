// Reads an answer as programs and people write it, in stages that each have a file:
//
//   finder       which part of the reply is the answer
//   tables, json_answer    other layouts, spelled out as lines of text
//   tokens, vocabulary     numbers, marks and words
//   names, labels          which words name jugs, and which numbers only count steps
//   sentence, moves        what a sentence says
//   tone, denial, remarks  how it is meant
//   interpreter  what belongs to the plan, and what may be passed over
//
// verify/ then replays what was read.
#pragma once

#include <istream>
#include <optional>

#include "io/answer/interpreter.h"
#include "runtime/budget.h"

namespace decant {

// Hands on what each line says, and returns the first doubt, as Interpreter has it. Throws
// Unreadable, and BadInput for UTF-16.
std::optional<Unreadable> ReadAnswer(std::istream& stream, const Model& model,
                                     const VerifyOptions& options, Budget& budget,
                                     const LineSink& add);

// What was read from the line, in words.
std::string Explain(const AnswerLine& line, int jugs);

}  // namespace decant
