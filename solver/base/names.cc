#include "base/names.h"

#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {

size_t ParseChoice(std::string_view text, std::span<const std::string_view> choices,
                   std::string_view what) {
  const auto choice = std::ranges::find(choices, Lower(Trim(text)));
  if (choice == choices.end()) {
    throw BadInput(
        fmt::format("{}: {} is not one of {}", what, Quote(text), fmt::join(choices, ", ")));
  }
  return choice - choices.begin();
}

}  // namespace decant
