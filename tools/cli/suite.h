// A file of puzzles in the format of `decant batch`, read whole.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "io/puzzle_json.h"

namespace decant::cli {

// An id as plain text, so that 7 and "7" are the same.
inline std::string NameOfId(const Json& id) {
  return id.is_string() ? id.get<std::string>() : Dump(id);
}

struct SuiteEntry {
  std::string Name() const { return NameOfId(id); }

  Json id;  // "line-7" if the line has none.
  Json line;  // With its keys in lower case.
  Request request;
};

// Gives `visit` each value of a file of JSON Lines, and its line's number. Blank lines, comments and
// a title are passed over. BadInput, also from `visit`, comes out naming the file and the line.
void ForEachJsonLine(const std::string& path, size_t longest_line,
                     const std::function<void(const Json&, int64_t)>& visit);

// Checks the puzzle. Throws BadInput.
SuiteEntry MakeSuiteEntry(const Json& line, const Json& default_id);

// Checks every puzzle first. Throws BadInput, naming the line.
std::vector<SuiteEntry> ReadSuite(const std::string& path);

}  // namespace decant::cli
