#include "cli/suite.h"

#include "base/failure.h"
#include "base/line_reader.h"
#include "base/text.h"
#include "cli/console.h"
#include "fmt/format.h"
#include "model/model.h"

namespace decant::cli {

void ForEachJsonLine(const std::string& path, size_t longest_line,
                     const std::function<void(const Json&, int64_t)>& visit) {
  const auto file = OpenInput(path);
  LineReader reader(*file, longest_line);
  bool has_begun = false;
  for (std::string text; reader.Next(text);) {
    if (Trim(text).empty() || Trim(text).starts_with('#') || (!has_begun && IsTitle(text)))
      continue;
    has_begun = true;
    try {
      visit(ParseJson(text), reader.number());
    } catch (const Failure& failure) {
      if (!failure.IsBadInput()) throw;
      throw BadInput(fmt::format("{}, line {}: {}", path, reader.number(), failure.what()));
    }
  }
}

SuiteEntry MakeSuiteEntry(const Json& line, const Json& default_id) {
  SuiteEntry entry{default_id, Json::object(), RequestFromJson(line)};
  for (const auto& [key, value] : line.items()) entry.line[Lower(key)] = value;
  entry.id = entry.line.value("id", default_id);
  MakeModel(entry.request.puzzle,
            Lower(entry.request.ask) == "explore" ? GoalUse::kIgnored : GoalUse::kNeeded);
  return entry;
}

std::vector<SuiteEntry> ReadSuite(const std::string& path) {
  constexpr size_t kMostEntries = 1'000'000;
  std::vector<SuiteEntry> entries;
  ForEachJsonLine(path, kLongestPuzzleLine, [&](const Json& line, int64_t number) {
    if (entries.size() == kMostEntries)
      throw BadInput(fmt::format("a suite has at most {} puzzles", kMostEntries));
    entries.push_back(MakeSuiteEntry(line, fmt::format("line-{}", number)));
  });
  if (entries.empty()) throw BadInput(fmt::format("{} has no puzzles", path));
  return entries;
}

}  // namespace decant::cli
