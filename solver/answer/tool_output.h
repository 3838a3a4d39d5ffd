// The logs of Fast Downward, Metric-FF, SPIN, TLC and Rumur, each known by the tool's own banner.
#pragma once

#include <optional>
#include <string>

namespace decant::answer {

// The steps of the log, on the lines where they were, or nothing if the text is no log. After the
// banner, a line that is not the tool's own stays, and must be understood as usual.
std::optional<std::string> StepsOfLog(const std::string& text);

}  // namespace decant::answer
