// A row of a comparison, the same on the command line and in Python.
#pragma once

#include <string_view>

#include "base/json.h"
#include "decant/strategy.h"

namespace decant {

// Released: columns are only added, at the end.
inline constexpr std::string_view kCsvHeader =
    "id,family,strategy,status,reason,optimal,cost,length,count,digest,expanded,generated,seconds,"
    "peak_bytes,lower_bound,within,job,time_limit,puzzle,ran,shortcuts,compound_steps,threads,"
    "version\n";

// The trial's result, with its lower bound.
Json ResultOf(const Trial& trial, Job job);

// That result, and enough of what was run to make a report from the rows alone.
Json RowOf(const Puzzle& puzzle, const CompareOptions& options, const Trial& trial);

}  // namespace decant
