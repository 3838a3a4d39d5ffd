// Reads text a line at a time, as it arrives, whatever its line endings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>

namespace decant {

inline constexpr size_t kLongestPuzzleLine = size_t{1} << 20;
inline constexpr size_t kPieceOfALine = size_t{1} << 16;

class LineReader {
 public:
  LineReader(std::istream& stream, size_t longest) : buffer_(*stream.rdbuf()), longest_(longest) {}

  // False at the end. Throws BadInput for UTF-16, which ends the input, and at once for a line that
  // is too long, after which it can go on with the next.
  bool Next(std::string& line);

  // The same, but a line that is too long comes in pieces, of which all but the last leave
  // is_mid_line.
  bool NextPiece(std::string& piece);
  bool is_mid_line() const { return in_long_line_; }
  void SkipRestOfLine();

  int64_t number() const { return number_; }

 private:
  int Take();

  std::streambuf& buffer_;
  size_t longest_;
  int64_t number_ = 0;
  bool after_return_ = false;
  bool in_long_line_ = false;
  bool is_ended_ = false;
};

// The whole of a small file, with plain line feeds.
std::string ReadAll(std::istream& stream, size_t longest);

}  // namespace decant
