// Reads a contest problem's input or output a word at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"

namespace decant::problems {

inline constexpr size_t kLongestInput = size_t{16} << 20;
inline constexpr size_t kLongestOutput = size_t{64} << 20;

enum class LetterCase { kExact, kAny };

// Its calls throw BadInput, naming the line.
class Scanner {
 public:
  explicit Scanner(std::string_view text, LetterCase letter_case = LetterCase::kAny)
      : text_(text), letter_case_(letter_case) {}

  // Whether two texts have the same words.
  bool Equal(std::string_view one, std::string_view other) const;

  bool AtEnd();
  std::string Word(std::string_view what);
  std::string PeekWord();
  int64_t Number(std::string_view what, int64_t most = kLargestNumber);
  std::string_view Line(std::string_view what);
  std::string_view JsonObject();
  std::string_view Rest();

  // Passes over a first line such as "Sample input 1".
  void SkipTitle();

 private:
  std::string_view Take(size_t length);
  void Expect(std::string_view what);

  std::string_view text_;
  LetterCase letter_case_;
  int64_t line_ = 1;
};

}  // namespace decant::problems
