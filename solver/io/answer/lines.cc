#include "io/answer/lines.h"

#include <utility>

namespace decant {

AnswerLines::AnswerLines(std::istream& stream, Budget& budget) {
  reader_.emplace(stream, kPieceOfALine);
  meter_.emplace(budget);
  size_t bytes = 0;
  while (bytes <= kSeenWhole && Fetch()) bytes += ahead_.back().text.size() + sizeof(TextLine);
}

bool AnswerLines::Fetch() {
  if (!reader_) return false;
  std::string text;
  if (!reader_->NextPiece(text)) {
    reader_.reset();
    return false;
  }
  meter_->Tick(1 + text.size() / 8);
  ahead_.push_back({reader_->number(), std::move(text), reader_->is_mid_line()});
  return true;
}

TextLine* AnswerLines::Peek(size_t ahead) {
  while (ahead_.size() <= ahead) {
    if (!Fetch()) return nullptr;
  }
  return &ahead_[ahead];
}

TextLine* AnswerLines::Take() {
  if (Peek() == nullptr) return nullptr;
  taken_ = std::move(ahead_.front());
  ahead_.pop_front();
  return &taken_;
}

}  // namespace decant
