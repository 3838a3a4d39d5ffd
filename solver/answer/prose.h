// Splits text into sentences, parses each, and hands it on.
#pragma once

#include <string>
#include <vector>

#include "answer/lines.h"
#include "answer/parser.h"

namespace decant::answer {

class ProseReader {
 public:
  ProseReader(const Model& model, const SentenceSink& sink) : parser_(model), sink_(sink) {}

  // The last words of a line that is cut wait for its next piece.
  void Read(const Line& line);
  bool is_mid_line() const { return is_mid_line_; }

  // For the readers of other layouts.
  void MarkGap() { follows_gap_ = true; }
  void set_structure_line(int64_t line) { sentence_.structure_line = line; }
  void set_is_member(bool is_member) { sentence_.is_member = is_member; }
  void Send(const Line& line, std::vector<Statement> statements, std::string problem = {});
  Parser& parser() { return parser_; }

 private:
  size_t SentenceEnd(size_t begin) const;
  size_t ClauseEnd(size_t begin) const;

  Parser parser_;
  const SentenceSink& sink_;
  Sentence sentence_;
  std::vector<Token> tokens_;
  std::string waiting_;
  bool is_mid_line_ = false;
  bool follows_gap_ = false;
};

}  // namespace decant::answer
