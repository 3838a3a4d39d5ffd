#include "options/suggestion.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace decant {
namespace {

// The fewest letters to add, drop, change or swap with a neighbour.
size_t EditDistance(std::string_view one, std::string_view other) {
  std::vector<std::vector<size_t>> edits(one.size() + 1, std::vector<size_t>(other.size() + 1));
  for (size_t i = 0; i <= one.size(); ++i) {
    for (size_t j = 0; j <= other.size(); ++j) {
      size_t& least = edits[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      least = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                        edits[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
        least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

}  // namespace

std::string Suggestion(std::string_view typed, std::span<const std::string> choices) {
  constexpr size_t kLongestWord = 40;
  const std::string word = Lower(typed.substr(0, kLongestWord));
  const size_t letters = word.size() - std::ranges::count(word, '-');
  std::string best;
  size_t too_far = letters < 3 ? 1 : letters < 6 ? 2 : 3;
  for (const std::string& choice : choices) {
    const bool is_cut_short = letters >= 3 && choice.starts_with(word);
    const size_t distance = is_cut_short ? 1 : EditDistance(word, choice);
    if (distance >= too_far) continue;
    too_far = distance;
    best = choice;
  }
  return best.empty() ? "" : "; did you mean " + best + "?";
}

}  // namespace decant
