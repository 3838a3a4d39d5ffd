// Runs a program that cannot be trusted to end, to read its input or to clean up after itself. It
// calls posix_spawn itself, because it needs process groups, a subreaper and bounded reads.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace decant::judge {

inline constexpr size_t kLongestOutput = size_t{32} << 20;

struct Execution {
  std::string output;
  std::string errors;   // The start of its standard error.
  std::string failure;  // Empty if it ended cleanly, with exit code 0.
  bool timed_out = false;
  double seconds = 0;
};

// No shell is involved, and nothing that the program started outlives the call. Throws BadInput if
// it cannot start.
Execution Execute(const std::vector<std::string>& command, std::string_view input, double timeout,
                  const std::string& folder = ".");

// The same in an empty folder, with the input in STEM.in too. The output is STEM.out.
Execution ExecuteWithFiles(std::vector<std::string> command, std::string_view input, double timeout,
                           std::string_view stem);

}  // namespace decant::judge
