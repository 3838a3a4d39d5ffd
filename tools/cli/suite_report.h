// The rows of `compare`, and their summary for a suite.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/suite.h"
#include "decant/strategy.h"
#include "options/response.h"

namespace decant::cli {

Json SuiteRow(const SuiteEntry& entry, const Request& request, const Trial& trial);
std::string AsCsv(const Json& row);

// Such as "cost 7" or "16 solutions".
std::string DescribeTrial(const Trial& trial, Job job);

// The key and every strategy's result, if the strategies differ from each other or from the key.
// Otherwise empty.
std::string ExplainDisagreement(const SuiteEntry& entry, Job job, const CompareResult& result);

// The last column of a table, which says what ran, and the notes below that explain it.
class Conditions {
 public:
  void Add(const Trial& trial);
  std::string WhatRan(const std::string& strategy) const;
  std::string Notes() const;

 private:
  struct Row {
    std::vector<std::string> ran;
    Shortcuts shortcuts = Shortcuts::kNone;
    bool has_compound_steps = false;
  };

  std::map<std::string, Row> rows_;
  int threads_ = 1;
};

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
    std::optional<double> cost{};  // Of the plans, if any puzzle asks for one.
  };

  std::vector<Totals> totals_;
  Conditions conditions_;
  int64_t puzzles_ = 0;
  int64_t shared_ = 0;
};

}  // namespace decant::cli
