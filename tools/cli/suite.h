// A file of puzzles in the format of `decant batch`, read whole.
#pragma once

#include <string>
#include <vector>

#include "io/puzzle_json.h"

namespace decant::cli {

struct SuiteEntry {
  // The id as plain text.
  std::string Name() const { return id.is_string() ? id.get<std::string>() : Dump(id); }

  Json id;  // "line-7" if the line has none.
  Json line;
  Request request;
};

// Checks every puzzle first. Throws BadInput, naming the line.
std::vector<SuiteEntry> ReadSuite(const std::string& path);

}  // namespace decant::cli
