// A program's own input format, such as "{n}\n{capacities}\n{goal}". docs/ci.md lists the fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/suite.h"

namespace decant::judge {

// Throws BadInput for an unknown field.
std::string FillTemplate(std::string_view text, const cli::SuiteEntry& entry);

// A word that is just one field becomes its values. Other words stay as they are, so that no text
// of a puzzle's can enter a script.
std::vector<std::string> FillCommand(const std::vector<std::string>& command,
                                     const cli::SuiteEntry& entry);

}  // namespace decant::judge
