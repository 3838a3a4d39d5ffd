// A file of puzzles in the format of `decant batch`, read whole.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "options/request.h"

namespace decant::cli {

// An id as plain text, so that 7, 7.0 and "7" are the same.
inline std::string NameOfId(const Json& id) {
  if (id.is_string()) return id.get<std::string>();
  const std::string text = Dump(id);
  return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

struct SuiteEntry {
  std::string Name() const { return NameOfId(id); }

  Json id;    // "line-7" if the line has none.
  Json line;  // With its keys in lower case. ReadLine gives its options.
  Puzzle puzzle;
  Ask ask = Ask::kSolve;
};

// Gives `visit` each value of a file of JSON Lines, and its line's number. Blank lines, comments
// and a title are passed over. BadInput, also from `visit`, comes out naming the file and the line.
void ForEachJsonLine(const std::string& path, size_t longest_line,
                     const std::function<void(const Json&, int64_t)>& visit);

// Checks the puzzle. Throws BadInput.
SuiteEntry MakeSuiteEntry(const Json& line, const Json& default_id);

// Checks every puzzle first. Throws BadInput, naming the line.
std::vector<SuiteEntry> ReadSuite(const std::string& path);

// Warns once of each option that the lines give and the command does not use. `is_used` gets a
// line's request, read over the defaults, and an option. It may refuse by throwing BadInput.
void WarnOfUnusedOptions(const std::vector<SuiteEntry>& suite, const Request& defaults,
                         const std::function<bool(const Request&, const OptionSpec&)>& is_used);

}  // namespace decant::cli
