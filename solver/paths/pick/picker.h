// --skip, --longest and --sample. Each becomes a set of ranks (ranks.h), a descent finds the
// branches that hold them (descent.h), and an ordinary listing strategy lists those branches.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "paths/list/strategies.h"
#include "paths/pick/branches.h"

namespace decant {

struct Picks {
  BigCount skip;  // With `longest`, it counts from the first of the longest.
  bool longest = false;
  std::optional<uint64_t> sample;  // Not with `skip`.
  uint64_t seed = 1;

  bool NeedsTheWholeCount() const { return longest || sample; }
};

using ListingStrategy = std::function<void(const ListJob&)>;

// Lists the job's solutions that are picked, and returns whether it went on to the last of them,
// as all but a sample do. If anything is picked, the job must have the one root of every solution.
//
// A list may come in several jobs of rising lengths, unless it needs the whole count. For that,
// this lowers `picks.skip` by the solutions that it has dealt with.
bool ListPicks(const ListJob& job, Picks& picks, const ListingStrategy& list,
               const CountByLength& count);

}  // namespace decant
