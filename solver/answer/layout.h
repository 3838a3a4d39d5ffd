#pragma once

#include "answer/lines.h"
#include "answer/sentence.h"
#include "model/model.h"

namespace decant::answer {

bool IsFence(std::string_view line);

// Hands on every sentence of the lines, whether prose, tables or JSON, and whether understood or
// not.
void ReadSentences(Lines& lines, const Model& model, const SentenceSink& sink);

}  // namespace decant::answer
