#include "judge/template.h"

#include <optional>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/text.h"
#include "decant/formats.h"
#include "decant/inspect.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::judge {
namespace {

using Values = std::vector<std::string>;

Values ValuesOf(std::span<const int64_t> amounts) {
  Values values;
  for (const int64_t amount : amounts)
    values.push_back(amount == kInfinite ? "inf" : std::to_string(amount));
  return values;
}

// Its amounts, without the word for its kind. Amounts alone could not tell alternatives apart.
Values ValuesOfGoal(const Puzzle& puzzle) {
  const std::string goal = Inspect(puzzle, /*needs_goal=*/false).goal;
  if (goal == "never") return {puzzle.goal.value_or("split:2")};
  if (goal.find('|') != std::string::npos) return {goal};
  return absl::StrSplit(goal.substr(goal.find(':') + 1), ',');
}

std::optional<Values> ValuesOfField(std::string_view field, const cli::SuiteEntry& entry) {
  const Puzzle& puzzle = entry.puzzle;
  const Values capacities = ValuesOf(puzzle.capacities);
  if (field == "n") return {{std::to_string(capacities.size())}};
  if (field == "capacities") return capacities;
  if (field == "start") return ValuesOf(Inspect(puzzle, /*needs_goal=*/false).start);
  if (field == "goal") return ValuesOfGoal(puzzle);
  if (field == "max_moves") return {{std::to_string(puzzle.max_moves.value_or(-1))}};
  if (field == "id") return {{entry.Name()}};
  if (field == "prompt") return {{std::string(Trim(Prompt(puzzle).text))}};
  if (field.size() == 1 && field[0] >= 'A' && field[0] < 'A' + std::ssize(capacities))
    return {{capacities[field[0] - 'A']}};
  if (field != "json") return std::nullopt;
  Json line = entry.line;
  line.erase("key");
  line.erase("answer");
  return {{Dump(line)}};
}

std::string Unescaped(std::string_view text) {
  return absl::StrReplaceAll(std::string(text),
                             {{"\\n", "\n"}, {"\\t", "\t"}, {"\\\\", "\\"}, {"}}", "}"}});
}

}  // namespace

std::string FillTemplate(std::string_view text, const cli::SuiteEntry& entry) {
  std::string filled;
  for (size_t open = 0; (open = text.find('{')) != std::string_view::npos;) {
    filled += Unescaped(text.substr(0, open));
    text.remove_prefix(open + 1);
    if (text.starts_with('{')) {
      filled += '{';
      text.remove_prefix(1);
      continue;
    }
    const std::string_view field = text.substr(0, text.find('}'));
    const size_t colon = field.find(':');
    const std::optional<Values> values =
        field.size() < text.size() ? ValuesOfField(field.substr(0, colon), entry) : std::nullopt;
    if (!values)
      throw BadInput(
          fmt::format("--input: {} is not a field of the puzzle {}; choose n, capacities, A, B..., "
                      "start, goal, max_moves, id, json or prompt, and write {{{{ for a brace",
                      Quote(field), Quote(entry.Name())));
    filled += fmt::format("{}", fmt::join(*values, colon == std::string_view::npos
                                                       ? " "
                                                       : Unescaped(field.substr(colon + 1))));
    text.remove_prefix(field.size() + 1);
  }
  filled += Unescaped(text);
  return filled.ends_with('\n') ? filled : filled + '\n';
}

std::vector<std::string> FillCommand(const std::vector<std::string>& command,
                                     const cli::SuiteEntry& entry) {
  std::vector<std::string> filled{command[0]};
  for (const std::string& word : std::span(command).subspan(1)) {
    const bool is_field = word.starts_with('{') && word.ends_with('}');
    const Values values =
        (is_field ? ValuesOfField(word.substr(1, word.size() - 2), entry) : std::nullopt)
            .value_or(Values{word});
    filled.insert(filled.end(), values.begin(), values.end());
  }
  return filled;
}

}  // namespace decant::judge
