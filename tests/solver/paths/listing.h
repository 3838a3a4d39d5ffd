#pragma once

#include <span>
#include <vector>

#include "decant/search.h"
#include "support/oracle.h"

namespace decant::testing {

struct Listing {
  ListResult result;
  std::vector<oracle::Solution> solutions;
};

inline Listing Collect(const Puzzle& puzzle, const ListOptions& options) {
  Listing listing;
  listing.result = List(puzzle, options, [&](std::span<const State> states) {
    listing.solutions.emplace_back(states.begin(), states.end());
    return true;
  });
  return listing;
}

}  // namespace decant::testing
