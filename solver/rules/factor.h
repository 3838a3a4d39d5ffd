// How many times the optimum a plan may cost. It is held in whole millionths, so that its
// arithmetic is exact: the double nearest to 1.15 is a little less than 1.15.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/numeric/int128.h"
#include "base/text.h"
#include "decant/search.h"

namespace decant {

class Factor {
 public:
  // At least 1, or kAnyFactor.
  explicit Factor(double value = 1)
      : millionths_(value == kAnyFactor
                        ? 0
                        : static_cast<int64_t>(std::min(value, 1e9) * kMillion + 1e-6)) {}

  bool IsOne() const { return millionths_ == kMillion; }
  bool IsAny() const { return millionths_ == 0; }

  // Rounded down, and never so large that a cost added to it would overflow. Not if IsAny.
  int64_t Times(int64_t cost) const {
    return static_cast<int64_t>(
        std::min<absl::int128>(absl::int128(cost) * millionths_ / kMillion, 4 * kLargestNumber));
  }

  // The least optimum of which `cost` is within the factor.
  int64_t Undo(int64_t cost) const {
    if (IsOne() || IsAny()) return IsOne() ? cost : 0;
    return static_cast<int64_t>((absl::int128(cost) * kMillion + millionths_ - 1) / millionths_);
  }

 private:
  static constexpr int64_t kMillion = 1'000'000;

  int64_t millionths_;
};

}  // namespace decant
