// What can be told about the number of solutions without counting them all.
#pragma once

#include <optional>
#include <string>

#include "paths/count/counters.h"
#include "paths/estimate/estimate.h"

namespace decant {

// For --estimate. With shortcuts it is exact, if that takes only a moment.
Estimate RunEstimate(const CountJob& job, const CountOptions& options, std::string& picked);

// A forecast takes some milliseconds, or up to half a second.
enum class Care { kHasty, kSampled };

// A rough estimate of the solutions of up to `most_moves`. One that is not reliable is too low.
// Nothing if there are plainly too few to take long, or if the memory is too small.
std::optional<Estimate> ForecastCount(const Graph& graph, int32_t most_moves, Care care,
                                      Budget& budget);

struct ShortSolutions {
  int32_t most_moves;
  Counts counts;
};

// Counts, by length, as far as costs little beside a count of `in_all` solutions.
std::optional<ShortSolutions> CountShortSolutions(const Graph& graph, const BigCount& in_all,
                                                  Budget& budget);

}  // namespace decant
