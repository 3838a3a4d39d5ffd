// SplitMix64. The standard library's distributions differ between platforms; this does not.
#pragma once

#include <cstdint>

#include "base/digest.h"

namespace decant {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(Mix(seed)) {}

  uint64_t Next() { return Mix(state_ += 0x9e3779b97f4a7c15); }

  // Both ends included.
  int64_t Between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(Next() % static_cast<uint64_t>(most - least + 1));
  }
  bool OneIn(int64_t chances) { return Between(1, chances) == 1; }

 private:
  uint64_t state_;
};

}  // namespace decant
