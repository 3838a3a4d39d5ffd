// The lines of an answer, with a look at those to come.
#pragma once

#include <deque>
#include <istream>
#include <optional>
#include <string>

#include "base/line_reader.h"
#include "runtime/budget.h"

namespace decant {

struct TextLine {
  int64_t number = 0;
  std::string text;
  bool is_cut = false;      // It is a piece of a long line, and more follows.
  bool is_outside = false;  // It is not part of the answer proper.
};

class AnswerLines {
 public:
  // An answer up to this size is seen whole before it is read. The rest is read as a stream.
  static constexpr size_t kSeenWhole = size_t{1} << 20;

  AnswerLines(std::istream& stream, Budget& budget);
  explicit AnswerLines(std::deque<TextLine> lines) : ahead_(std::move(lines)) {}

  // Null if the answer is too long.
  std::deque<TextLine>* Whole() { return reader_ ? nullptr : &ahead_; }

  // Null past the end. Both are valid until the next call of Take.
  TextLine* Peek(size_t ahead = 0);
  TextLine* Take();

 private:
  bool Fetch();

  std::optional<LineReader> reader_;
  std::optional<Meter> meter_;
  std::deque<TextLine> ahead_;
  TextLine taken_;
};

}  // namespace decant
