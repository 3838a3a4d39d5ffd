#include "formats/strategy_name.h"

#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant {

StrategyChoice ParseStrategy(std::string_view name) {
  const std::vector<std::string> words = absl::StrSplit(Lower(name), ':');
  StrategyChoice choice{.strategy = std::string(Trim(words[0]))};
  for (const std::string& typed : std::span(words).subspan(1)) {
    const std::string word(Trim(typed));
    if (word.empty())
      throw BadInput(fmt::format("strategy: {} has nothing after a colon", Quote(name)));
    const auto refuse_second = [&](bool has_one, std::string_view what) {
      if (has_one)
        throw BadInput(fmt::format("strategy: {} has more than one {}", Quote(name), what));
    };
    double factor = kAnyFactor;
    if (choice.strategy == "beam" && word.find_first_not_of("0123456789") == std::string::npos) {
      refuse_second(choice.width != 0, "width");
      choice.width = ParseNumber(word, "width", 1);
    } else if (word == "any" ||
               (!absl::ascii_isalpha(word[0]) && absl::SimpleAtod(word, &factor))) {
      refuse_second(choice.within.has_value(), "factor");
      choice.within = factor;
    } else {
      refuse_second(!choice.heuristic.empty(), "heuristic");
      choice.heuristic = word;
    }
  }
  return choice;
}

}  // namespace decant
