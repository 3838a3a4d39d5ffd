// Exact readers for the formats that a program fixes: plan files, and the output of Fast Downward,
// Metric-FF, SPIN, TLC, Rumur and decant itself.
#pragma once

#include <string>

namespace decant::answer {

// If the text has a tool's signature, rewrites each of that tool's lines as a plain sentence or as
// a blank line. Any other line after the tool's banner stays, and must be understood as usual.
void RewriteToolOutput(std::string& text);

}  // namespace decant::answer
