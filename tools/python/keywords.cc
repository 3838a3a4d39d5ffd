#include "keywords.h"

#include <cmath>

#include "interpreter.h"
#include "options/option_table.h"

namespace decant::python {
namespace {

Json JsonOfValue(py::handle value) {
  if (value.is_none()) return {};
  if (py::isinstance<py::bool_>(value)) return value.ptr() == Py_True;
  if (py::isinstance<py::int_>(value)) {
    int overflow = 0;
    const int64_t number = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    if (overflow == 0 && number >= 0) return static_cast<uint64_t>(number);
  }
  if (py::isinstance<py::str>(value)) return std::string(py::str(value));
  // JSON has no infinity, so it goes as text, for the option to refuse by name.
  if (py::isinstance<py::float_>(value)) {
    const double number = PyFloat_AsDouble(value.ptr());
    return std::isfinite(number) ? Json(number) : Json(std::string(py::str(value)));
  }
  return ParseJson(
      CallPython(py::module_::import("decant._puzzle").attr("to_json"), value).cast<std::string>());
}

[[noreturn]] void RefuseKeyword(py::handle name) {
  throw py::type_error("unexpected keyword argument " + py::repr(name).cast<std::string>());
}

}  // namespace

Request ReadPythonKeywords(Ask ask, const py::dict& keywords, const Puzzle* puzzle) {
  Json object = Json::object();
  for (const auto& [key, value] : keywords) {
    const auto name = key.cast<std::string>();
    if (FindOption(name, ask, Interface::kKeyword) == nullptr) RefuseKeyword(key);
    object[name] = JsonOfValue(value);
  }
  Request request = ReadKeywords(ask, object);
  if (puzzle != nullptr) request.puzzle = *puzzle;
  for (const std::string& warning : CheckForEffect(request)) WarnCaller(warning);
  return request;
}

Options ReadCommonKeywords(const py::dict& keywords) {
  for (const auto& [key, value] : keywords) {
    const OptionSpec* spec =
        FindOption(key.cast<std::string>(), Ask::kExplore, Interface::kKeyword);
    if (spec == nullptr || spec->group != OptionGroup::kSearch) RefuseKeyword(key);
  }
  return ReadPythonKeywords(Ask::kExplore, keywords);
}

}  // namespace decant::python
