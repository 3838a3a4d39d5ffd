// Reads an answer as programs and people write it. It never passes over what it cannot read, except
// before the answer begins; docs/verify.md states the guarantee. The stages are:
//
//   tool_output, selection, last_plan   which text is the answer
//   layout, table, json_answer, record  other layouts, spelled out as sentences
//   prose, tokens, tuples               sentences, as words, numbers and states
//   words, grammar, pattern             the language, as regular expressions over words
//   parser, actions                     what a sentence says
//
// verify/ then judges what was said.
#pragma once

#include <istream>
#include <string>

#include "answer/sentence.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant::answer {

// Hands on each sentence of the answer. One that was passed over has only a `guess`, so that the
// answer may be accepted but not rejected. Throws Unreadable, and BadInput for UTF-16.
void ReadAnswer(std::istream& stream, const Model& model, const VerifyOptions& options,
                Budget& budget, const SentenceSink& sink);

// What the sentence says, in words.
std::string Explain(const Sentence& sentence, int jugs);

}  // namespace decant::answer
