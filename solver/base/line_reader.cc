#include "base/line_reader.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/failure.h"
#include "fmt/format.h"

namespace decant {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool IsUtf16(std::string_view first_line) {
  return first_line.starts_with("\xff\xfe") || first_line.starts_with("\xfe\xff") ||
         (first_line.size() > 1 && (first_line[0] == '\0') != (first_line[1] == '\0'));
}

}  // namespace

// The next byte, with CR and CRLF as LF. It never waits to see what follows a CR.
inline int LineReader::Take() {
  int byte = buffer_.sbumpc();
  if (after_return_ && byte == '\n') byte = buffer_.sbumpc();
  after_return_ = byte == '\r';
  if (byte == EOF) is_ended_ = true;
  return after_return_ || is_ended_ ? '\n' : byte;
}

void LineReader::SkipRestOfLine() {
  while (in_long_line_) in_long_line_ = Take() != '\n';
}

bool LineReader::NextPiece(std::string& piece) {
  if (is_ended_) return false;
  const bool begins_line = !in_long_line_;
  if (begins_line) ++number_;
  piece.clear();
  for (in_long_line_ = true; in_long_line_ && piece.size() <= longest_;) {
    // Growing the string a byte at a time would take a sixth of the time to verify a list.
    std::array<char, 256> run{};
    const size_t room = std::min(run.size() - 1, longest_ - piece.size()) + 1;
    size_t size = 0;
    for (int byte = 0; size < room && (byte = Take()) != '\n';)
      run[size++] = static_cast<char>(byte);
    in_long_line_ = size == room;
    piece.append(run.data(), size);
  }
  if (!begins_line) return true;
  if (number_ == 1 && IsUtf16(piece)) {
    is_ended_ = true;
    in_long_line_ = false;
    throw BadInput("the text is UTF-16; save it as UTF-8");
  }
  // On any line, since files get joined.
  if (piece.starts_with(kByteOrderMark)) piece.erase(0, kByteOrderMark.size());
  return !is_ended_ || !piece.empty();
}

bool LineReader::Next(std::string& line) {
  SkipRestOfLine();
  if (!NextPiece(line)) return false;
  if (in_long_line_)
    throw BadInput(
        fmt::format("line {} is longer than the limit of {} MiB", number_, longest_ >> 20));
  return true;
}

std::string ReadAll(std::istream& stream, size_t longest) {
  LineReader reader(stream, longest);
  std::string text;
  for (std::string line; reader.Next(line);) {
    text += line + '\n';
    if (text.size() > longest)
      throw BadInput(fmt::format("the file is larger than the limit of {} MiB", longest >> 20));
  }
  return text;
}

}  // namespace decant
