// Marks as text and as JUnit XML.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/judge.h"

namespace decant::judge {

std::string CaseName(const Json& id);
// The input, what was expected and what came, and how to repeat it.
std::string DescribeFailure(const Mark& mark);
// Pipes the input into the program again.
std::string RepeatCommand(const Mark& mark);
// `ids` has one for each case. The cases after the last mark are skipped.
std::string ToJunit(const std::vector<Mark>& marks, const std::vector<Json>& ids,
                    const std::string& suite);

// The words as a shell would need them typed.
std::string ShellQuote(const std::vector<std::string>& words);
// Fit for a terminal or for XML: valid UTF-8, with no control characters but line feeds and tabs.
std::string Printable(std::string_view text);

}  // namespace decant::judge
