// Writes the two files that repeat the table of options for code that cannot read it: the keys that
// the library passes over in a line of a batch, and the types of Python's keywords.
//
//   decant_write_option_lists ROOT
#include <array>
#include <cstdio>
#include <map>
#include <set>
#include <string>

#include "base/failure.h"
#include "files/whole_file.h"
#include "fmt/format.h"
#include "formats/puzzle_json.h"
#include "options/option_table.h"

namespace decant {
namespace {

constexpr std::string_view kNotice =
    "Written from tools/options/option_table.cc by the target decant_option_lists. Do not edit.";

std::string RequestKeysHeader() {
  std::set<std::string_view> keys;
  for (const OptionSpec& spec : OptionTable()) {
    if (spec.interfaces.Has(Interface::kLine)) keys.insert(spec.name);
  }
  for (const std::string_view key : kPuzzleKeys) keys.erase(key);
  std::string lines;
  for (const std::string_view key : keys) lines += fmt::format("    \"{}\",\n", key);
  return fmt::format(R"(// {}
#pragma once

#include <array>
#include <string_view>

namespace decant {{

// The keys of a line of a batch that are no part of its puzzle. ParsePuzzle passes over them.
// clang-format off
inline constexpr auto kRequestKeys = std::to_array<std::string_view>({{
{}}});
// clang-format on

}}  // namespace decant
)",
                     kNotice, lines);
}

std::string PythonTypeOf(const OptionSpec& spec) {
  static const std::map<std::string_view, std::string> kTypes = {{"N", "int"},
                                                                 {"K", "int"},
                                                                 {"SECONDS", "float | str"},
                                                                 {"FACTOR", "float | str"},
                                                                 {"SHARE", "float | str"},
                                                                 {"SIZE", "int | str"},
                                                                 {"RANGE", "Span"},
                                                                 {"NAMES", "Sequence[str]"},
                                                                 {"KINDS", "Sequence[str] | str"},
                                                                 {"STATE", "Sequence[int] | str"}};
  if (spec.value.empty()) return "bool";
  const std::string type = kTypes.contains(spec.value) ? kTypes.at(spec.value) : "str";
  return (spec.repeats ? "Sequence[" + type + "]" : type) + " | None";
}

struct KeywordClass {
  std::string_view name;
  Ask ask;
  std::set<std::string_view> left_out{};  // The call has a parameter of that name, or refuses it.
};

// The options that every search takes, even one that is no ask.
bool IsLimit(const OptionSpec& spec) {
  return spec.group == OptionGroup::kSearch && spec.asks.Has(Ask::kSurvey);
}

template <class IsWanted>
std::string PythonFields(const IsWanted& is_wanted) {
  std::string text;
  for (const OptionSpec& spec : OptionTable()) {
    if (spec.interfaces.Has(Interface::kKeyword) && is_wanted(spec))
      text += fmt::format("    {}: {}\n", spec.name, PythonTypeOf(spec));
  }
  return text;
}

std::string KeywordTypesModule() {
  const auto classes = std::to_array<KeywordClass>(
      {{"SolveOptions", Ask::kSolve, {"heuristic"}},
       {"ListOptions", Ask::kAll, {"summary"}},
       {"CountOptions", Ask::kCount},
       {"ExploreOptions", Ask::kExplore},
       {"VerifyOptions", Ask::kVerify},
       {"SurveyOptions", Ask::kSurvey, {"capacities"}},
       {"CompareOptions", Ask::kCompare, {"heuristic", "job", "strategies"}},
       {"DrawOptions", Ask::kDraw, {"view"}},
       {"GenerateOptions", Ask::kGenerate, {"cases"}}});
  std::string text = fmt::format(R"(# {}
"""The types of each call's keywords. They are the command's flags, and have the same defaults."""

from collections.abc import Sequence
from typing import TypedDict

# A number, or a range with both ends included: 3, (2, 4) or "2-4".
Span = int | tuple[int, int] | str


class Limits(TypedDict, total=False):
{})",
                                 kNotice, PythonFields(IsLimit));
  for (const KeywordClass& type : classes) {
    const auto is_keyword = [&](const OptionSpec& spec) {
      // Only a survey has no Puzzle to take the rules from.
      const bool is_in_puzzle = spec.group == OptionGroup::kPuzzle && type.ask != Ask::kSurvey;
      return spec.asks.Has(type.ask) && !is_in_puzzle && !IsLimit(spec) &&
             !type.left_out.contains(spec.name);
    };
    text +=
        fmt::format("\n\nclass {}(Limits, total=False):\n{}", type.name, PythonFields(is_keyword));
  }
  return text;
}

}  // namespace
}  // namespace decant

int main(int argc, char** argv) {
  using decant::files::WriteWholeFile;
  try {
    if (argc != 2) throw decant::BadInput("give the root of the checkout");
    const std::string root = argv[1];
    WriteWholeFile(root + "/solver/formats/request_keys.h", decant::RequestKeysHeader(), {});
    WriteWholeFile(root + "/tools/python/decant/_options.py", decant::KeywordTypesModule(), {});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "decant_write_option_lists: %s\n", error.what());
    return 2;
  }
}
