// The rows of `compare --suite`, and their summary.
#pragma once

#include <string>
#include <vector>

#include "cli/suite.h"
#include "decant/strategy.h"

namespace decant::cli {

inline constexpr std::string_view kCsvHeader =
    "id,family,strategy,status,reason,optimal,cost,length,count,digest,expanded,generated,seconds,"
    "peak_bytes\n";

Json SuiteRow(const SuiteEntry& entry, const Trial& trial);
std::string AsCsv(const Json& row);

// Whether the trial agrees with the entry's "key", where it has one.
bool MatchesKey(const SuiteEntry& entry, const Trial& trial);

class SuiteSummary {
 public:
  void Add(const std::vector<Trial>& trials);
  std::string Table() const;

 private:
  struct Totals {
    std::string strategy;
    int64_t tried = 0;
    int64_t answered = 0;
    int64_t unsupported = 0;
    uint64_t peak_bytes = 0;
    // Over the puzzles that all answered.
    int64_t shared = 0;
    double log_seconds = 0;
    double log_expanded = 0;
  };

  std::vector<Totals> totals_;
  int64_t puzzles_ = 0;
  int64_t shared_ = 0;
};

}  // namespace decant::cli
