// Python's keyword arguments, read through the table of options that the command line uses.
#pragma once

#include "options/request.h"
#include "pybind11/pybind11.h"

namespace decant::python {

// Raises TypeError for a keyword that is no option, and warns of one that has no effect. Throws
// BadInput for a bad value.
Request ReadPythonKeywords(Ask ask, const pybind11::dict& keywords, const Puzzle* puzzle = nullptr);

// For a call that has no options of its own, and takes only those of any search.
Options ReadCommonKeywords(const pybind11::dict& keywords);

}  // namespace decant::python
