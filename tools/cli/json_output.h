// Prints results as lines of JSON, within the limits.
#pragma once

#include <vector>

#include "formats/result_json.h"

namespace decant::cli {

// If a limit or a signal comes while a long result is being printed, the line is still JSON, and
// has that status; `outcome` is changed to match. An id, as JSON, comes first.
void PrintJson(const Json& fields, const std::vector<LongField>& long_fields, Outcome& outcome,
               std::string_view id = {});

}  // namespace decant::cli
