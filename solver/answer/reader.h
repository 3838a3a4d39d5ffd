// Reads an answer as programs and people write it. It never passes over what it cannot read, except
// before the answer begins; docs/verify.md states the guarantee. The stages are:
//
//   selection, last_plan, tool_output   which text is the answer
//   layout, table, json_answer, record  other layouts, spelled out as sentences
//   prose, tokens, tuples               sentences, as words, numbers and states
//   words, grammar, pattern             the language, as regular expressions over words
//   parser, actions                     what a sentence says
//   plainness                           whether the answer may be rejected
//
// verify/ then judges what was said.
#pragma once

#include <istream>
#include <string>

#include "answer/sentence.h"
#include "base/line_reader.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant::answer {

class AnswerText {
 public:
  // Throws BadInput for UTF-16.
  explicit AnswerText(std::istream& stream);

  // Whether it is short enough to be held. If not, it is a stream, and can be read only once.
  bool is_held() const { return is_held_; }

  // Hands on each sentence of the answer, and returns why the answer is not plain, or nothing if it
  // is. Throws Unreadable.
  std::string Read(const Model& model, const VerifyOptions& options, Budget& budget,
                   const SentenceSink& sink);

 private:
  LineReader rest_;
  std::string text_;
  bool is_held_ = false;
};

// What the sentence says, in words.
std::string Explain(const Sentence& sentence, int jugs);

}  // namespace decant::answer
