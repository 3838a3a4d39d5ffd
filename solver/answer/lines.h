// The lines of an answer: first those that are held in memory, and then any that are still to come.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/line_reader.h"
#include "runtime/budget.h"

namespace decant::answer {

struct Line {
  int64_t number = 0;
  std::string_view text{};
  bool is_cut = false;  // It is a piece of a long line, and more follows.
};

class Lines {
 public:
  Lines(std::string_view held, int64_t first_number, Budget& budget, LineReader* rest = nullptr)
      : held_(held), number_(first_number), rest_(rest), meter_(budget) {}

  // The line is valid until the next call.
  bool Next(Line& line) {
    if (held_.empty()) {
      if (rest_ == nullptr || !rest_->NextPiece(piece_)) return false;
      if (!rest_->is_mid_line()) piece_ += '\n';
      held_ = piece_;
    }
    const size_t end =
        std::min({held_.substr(0, kPieceOfALine).find('\n'), held_.size(), kPieceOfALine});
    const bool is_ended = end < held_.size() && held_[end] == '\n';
    line = {number_, held_.substr(0, end), !is_ended && (end < held_.size() || rest_ != nullptr)};
    held_.remove_prefix(is_ended ? end + 1 : end);
    number_ += is_ended ? 1 : 0;
    meter_.Tick(1 + end / 8);
    return true;
  }

  // What follows, as far as it is held.
  std::string_view ahead() const { return held_; }

 private:
  std::string_view held_;
  int64_t number_;
  LineReader* rest_;
  std::string piece_;
  Meter meter_;
};

}  // namespace decant::answer
