// Python's keyword arguments, read through the table of options that the command line uses.
#pragma once

#include <string>
#include <vector>

#include "options/query.h"
#include "pybind11/pybind11.h"

namespace decant::python {

// Raises TypeError for a keyword that is no option, and warns of one that has no effect. Throws
// BadInput for a bad value.
Query ReadPythonKeywords(Ask ask, const pybind11::dict& keywords);

// For a call that has no options of its own, and takes only those of any search.
Options ReadCommonKeywords(const pybind11::dict& keywords);

// The keywords that the ask takes, to which the package's type annotations are held.
std::vector<std::string> KeywordsOf(const std::string& ask_name);

}  // namespace decant::python
