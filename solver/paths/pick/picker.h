// --skip, --longest and --sample. Each becomes a set of ranks (ranks.h), a descent finds the
// branches that hold them (descent.h), and an ordinary listing strategy lists those branches.
//
// --skip N names every rank from N on, --longest every rank from the first solution of the last
// length, and --sample N ranks drawn at random. The list is ordered by length, so a count by length
// gives the length at each rank. --longest and --sample need the whole count. --skip counts only up
// to the length that it needs, and for a small N it lists the first N solutions and drops them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "paths/list/listers.h"
#include "paths/pick/branches.h"

namespace decant {

struct Picks {
  BigCount skip;  // With `longest`, it counts from the first of the longest.
  bool longest = false;
  std::optional<uint64_t> sample;  // Not with `skip`.
  uint64_t seed = 1;
  bool has_too_many_to_visit = false;  // As in CountJob.

  bool NeedsTheWholeCount() const { return longest || sample; }
};

using ListingStrategy = std::function<void(const ListJob&)>;

// For all of these the job must have the one root of every solution.

// For picks that need the whole count. Returns false if it drew a sample that leaves some out.
bool ListFromWholeCount(const ListJob& job, const Picks& picks, const ListingStrategy& list,
                        const CountByLength& count);

// Lists the solutions after the first `skip`, and returns how many are still to be skipped. Unless
// it `counts_all`, it counts only as far as it must, since the whole count may be out of reach.
BigCount ListAfterCounting(const ListJob& job, const BigCount& skip, bool counts_all,
                           const ListingStrategy& list, const CountByLength& count);

// The same, for a graph whose solutions can be counted only by visiting them.
uint64_t ListAfterWalking(const ListJob& job, uint64_t skip, const ListingStrategy& list);

}  // namespace decant
