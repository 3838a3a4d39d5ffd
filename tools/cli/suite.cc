#include "cli/suite.h"

#include <set>

#include "base/failure.h"
#include "base/line_reader.h"
#include "base/text.h"
#include "cli/console.h"
#include "decant/inspect.h"
#include "fmt/format.h"
#include "formats/puzzle_json.h"
#include "options/option_table.h"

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
  Request request = ReadLine(line);
  const Inspection inspection =
      Inspect(request.puzzle, /*needs_goal=*/request.ask != Ask::kExplore);
  if (inspection.status == Status::kError) throw BadInput(inspection.message);
  SuiteEntry entry{default_id, Json::object(), std::move(request.puzzle), request.ask};
  for (const auto& [key, value] : line.items()) entry.line[Lower(Trim(key))] = value;
  entry.id = entry.line.value("id", default_id);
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

void WarnOfUnusedOptions(const std::vector<SuiteEntry>& suite, const Request& defaults,
                         const std::function<bool(const Request&, const OptionSpec&)>& is_used) {
  // These describe the line, or only how much of a result `batch` prints.
  std::set<std::string_view> passed_over = {"id", "family", "key", "ask", "summary", "stats"};
  for (const SuiteEntry& entry : suite) {
    const Request request = ReadLine(entry.line, defaults);
    for (const auto& [spec, interface] : request.given) {
      if (interface != Interface::kLine || spec->group == OptionGroup::kPuzzle ||
          is_used(request, *spec))
        continue;
      if (spec->misleads.Has(request.ask) ||
          (spec->name == "limit" && entry.line.contains("key"))) {
        throw BadInput(
            fmt::format("{} would change the answer to the puzzle {}, and this command "
                        "cannot follow it; only batch can",
                        Quote(spec->name), Quote(entry.Name())));
      }
      if (!passed_over.insert(spec->name).second) continue;
      Warn(fmt::format("{} has no effect on this command; it is first given for the puzzle {}",
                       Quote(spec->name), Quote(entry.Name())));
    }
  }
}

}  // namespace decant::cli
