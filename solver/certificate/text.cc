#include "certificate/text.h"

#include "fmt/format.h"
#include "rules/moves.h"

namespace decant {

void CertificateText::Add(std::string_view text) {
  if ((room_.bytes -= std::ssize(text)) < 0) throw CertificateTooLarge();
  Tick(std::ssize(text));
  MakeRoom(text_, text.size(), budget_);
  text_.insert(text_.end(), text.begin(), text.end());
}

void CertificateText::AddNumbers(std::span<const int64_t> numbers) {
  for (size_t index = 0; index < numbers.size(); ++index) {
    if (index > 0) Add(",");
    const fmt::format_int digits(numbers[index]);
    Add(numbers[index] == kUnbounded ? "inf" : std::string_view(digits.data(), digits.size()));
  }
}

void CertificateText::EndLine() {
  if (--room_.lines < 0) throw CertificateTooLarge();
  Add("\n");
}

}  // namespace decant
