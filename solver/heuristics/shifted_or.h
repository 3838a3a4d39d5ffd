// The one kernel of the search on sums.
#pragma once

#include <cstdint>

#include "runtime/bits.h"

namespace decant {

// ORs the `count` bits of `source` that begin at `from` into `target`, beginning at `to`.
void OrShifted(const Bits& source, uint64_t from, Bits& target, uint64_t to, uint64_t count);

}  // namespace decant
