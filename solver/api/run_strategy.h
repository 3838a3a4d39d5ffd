// Runs a job with the strategy that was asked for. A named strategy is a schedule of one stage.
#pragma once

#include <optional>
#include <string>

#include "api/strategy_table.h"
#include "base/failure.h"
#include "schedule/runner.h"

namespace decant {

// Throws Unsupported if the strategy does not apply.
template <class JobType, class Result>
void CheckApplies(const Strategy& strategy, Method<JobType, Result> Strategy::*method,
                  const JobType& job) {
  const auto why_not = (strategy.*method).why_not;
  if (const std::string_view why = why_not == nullptr ? "" : why_not(job); !why.empty())
    throw Unsupported(std::string(strategy.name) + " " + std::string(why));
}

// These set `picked` to the strategy that did the job, or that was running when it failed.
Finding RunSearch(const Strategy& strategy, const SolveJob& job, std::string& picked);
LayerSizes RunExploration(const Strategy& strategy, const SolveJob& job, std::string& picked);
void RunListing(const Strategy& strategy, const ListJob& job, std::string& picked);
Counts RunCounting(const Strategy& strategy, const CountJob& job, std::string& picked);

// An exact count, if some method gives it within about this many steps.
std::optional<Counts> TryCounting(const CountJob& job, double most_steps, std::string& picked);

}  // namespace decant
