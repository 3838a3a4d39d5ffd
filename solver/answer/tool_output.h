// The logs of Fast Downward, Metric-FF, SPIN, TLC, Rumur and decant, each known by its own banner.
#pragma once

#include <optional>
#include <string>

namespace decant::answer {

struct Log {
  // Each on the line where it was. After the banner, a line that is not the tool's own stays too.
  std::string steps;
  // Another tool's search may have been bounded or lossy, but decant's is not.
  bool may_deny = false;
};

// Nothing if the text is no log.
std::optional<Log> ReadLog(const std::string& text);

}  // namespace decant::answer
