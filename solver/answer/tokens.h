// Splits text into words, numbers and marks. Markdown, HTML and LaTeX that only style it are
// dropped.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "answer/grammar.h"

namespace decant::answer {

// The words that code has to know, looked up once.
struct Punctuation {
  Word comma{}, semicolon{}, colon{}, dash{}, arrow{}, bar{}, slash{}, open{}, close{}, equals{},
      stop{}, plus{}, times{};
  WordSet ends, verbs, pour_verbs, nouns, units, labels, romans;
};
const Punctuation& Marks();

// Replaces the contents of `tokens`. A number and its unit are one token.
void Tokenize(std::string_view text, std::vector<Token>& tokens);

// Copies the tokens, but with one for each run of as many numbers as there are jugs. Its value is
// where those numbers were appended to `amounts`.
void JoinTuples(std::span<const Token> tokens, int jugs, std::vector<Token>& joined,
                std::vector<int64_t>& amounts);

}  // namespace decant::answer
