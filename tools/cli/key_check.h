// Holds a result to the known answer that a line of a batch or a suite has under "key".
#pragma once

#include <string>
#include <vector>

#include "options/response.h"

namespace decant::cli {

struct KeyCheck {
  bool matches() const { return differences.empty(); }

  int checked = 0;                     // How many of the key's fields were compared.
  std::string differences;             // Such as `count is 16, but the key has 15`.
  std::vector<std::string> unchecked;  // The key's fields that this kind of result lacks.
};

// The result must be an answer, and not a limit or an error. A number equals its digits in quotes.
// A plan that is not proved optimal only has to be no cheaper than the key's cost. The key's own
// plan and message are passed over, since others are as right. Throws BadInput unless the key is
// an object.
KeyCheck CheckKey(const Json& key, const ResponseJson& result);

}  // namespace decant::cli
