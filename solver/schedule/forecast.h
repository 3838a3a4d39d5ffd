// What can be told about the number of solutions without counting them all.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "paths/count/counters.h"
#include "paths/estimate/estimate.h"

namespace decant {

// For --estimate. With shortcuts it is exact, if that takes only a moment.
Estimate RunEstimate(const CountJob& job, const CountOptions& options, std::string& picked);

// More solutions than this take long enough to deserve a warning.
inline constexpr double kWorthAWarning = 1e9;

// A forecast takes some milliseconds, or up to half a second.
enum class Care { kHasty, kSampled };

// A short list, or one of a series that resume each other, has better uses for its time.
Care CareForAList(const ListOptions& options, bool skips);

// Whether a forecast may take long enough to keep the first solutions waiting.
bool IsSlowToForecast(const Graph& graph, Budget& budget);

// Calls `note` with a rough estimate of the solutions of up to `most_moves`, and then with a better
// one if `care` allows. One that is not reliable is too low. There is none if there are plainly
// fewer than kWorthAWarning, or if the memory is too small.
void ForecastCount(const Graph& graph, int32_t most_moves, Care care,
                   const std::function<void(Estimate)>& note, Budget& budget);

struct ShortSolutions {
  int32_t most_moves;
  Counts counts;
};

// Counts, by length, as far as costs little beside a count of `in_all` solutions.
std::optional<ShortSolutions> CountShortSolutions(const Graph& graph, const BigCount& in_all,
                                                  Budget& budget);

}  // namespace decant
