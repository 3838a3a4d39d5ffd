// Counts the solutions of one length by the way that they first reach a hub, for paths/pick.
#pragma once

#include <cstdint>

#include "paths/count/corridor_map.h"
#include "paths/count/counts.h"

namespace decant {

struct Onward {
  // Entry `length` - d is the number of solutions of `length` moves that use exactly d states of
  // the first corridor. d is 0 if they move straight to the hub.
  CountTable counts;
  BigCount bound;  // For any one d, the solutions of all lengths are no more than this.
};

// For the solutions whose first move leads to this hub.
Onward CountFromHub(const CorridorMap& map, int hub, int32_t length, Budget& budget);

// For those that begin at this entrance and leave by these exits, which must lead to a hub.
Onward CountFromExits(const CorridorMap& map, int entrance, int exits, int32_t length,
                      Budget& budget);

}  // namespace decant
