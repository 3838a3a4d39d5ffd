#include "cli/suite.h"

#include "base/failure.h"
#include "base/line_reader.h"
#include "base/text.h"
#include "cli/console.h"
#include "fmt/format.h"
#include "model/model.h"

namespace decant::cli {

std::vector<SuiteEntry> ReadSuite(const std::string& path) {
  constexpr size_t kMostEntries = 1'000'000;
  const auto file = OpenInput(path);
  LineReader reader(*file, kLongestPuzzleLine);
  std::vector<SuiteEntry> entries;
  for (std::string text; reader.Next(text);) {
    if (Trim(text).empty() || Trim(text).starts_with('#') || (entries.empty() && IsTitle(text)))
      continue;
    try {
      if (entries.size() == kMostEntries)
        throw BadInput(fmt::format("a suite has at most {} puzzles", kMostEntries));
      SuiteEntry entry{fmt::format("line-{}", reader.number()), Json::object(), {}};
      const Json line = ParseJson(text);
      entry.request = RequestFromJson(line);
      for (const auto& [key, value] : line.items()) entry.line[Lower(key)] = value;
      entry.id = entry.line.value("id", entry.id);
      MakeModel(entry.request.puzzle,
                Lower(entry.request.ask) == "explore" ? GoalUse::kIgnored : GoalUse::kNeeded);
      entries.push_back(std::move(entry));
    } catch (const Failure& failure) {
      if (!failure.IsBadInput()) throw;
      throw BadInput(fmt::format("{}, line {}: {}", path, reader.number(), failure.what()));
    }
  }
  if (entries.empty()) throw BadInput(fmt::format("{} has no puzzles", path));
  return entries;
}

}  // namespace decant::cli
