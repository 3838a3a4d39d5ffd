// Runs a row of the strategy table, or for `auto` the rows that their forecasts pick.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "api/strategy_table.h"
#include "base/failure.h"
#include "fmt/format.h"

namespace decant {

// Bets come first, the smallest first, and then whole runs, the cheapest first.
template <class JobType, class Result>
auto PlanAttempts(Method<JobType, Result> Strategy::*method, const JobType& job) {
  struct Attempt {
    bool is_bet;
    double steps;
    const Strategy* row;
  };
  std::vector<Attempt> attempts;
  for (const Strategy& row : Strategies()) {
    const auto& [run, why_not, forecast] = row.*method;
    if (forecast == nullptr || (why_not != nullptr && !why_not(job).empty())) continue;
    const auto [steps, bet] = forecast(job);
    attempts.push_back({false, steps, &row});
    if (bet > 0) attempts.push_back({true, bet, &row});
    if (steps == 0) break;
  }
  const Attempt best = std::ranges::min(attempts, {}, [](const Attempt& attempt) {
    return std::pair(attempt.is_bet, attempt.steps);
  });
  std::erase_if(attempts, [&](const Attempt& attempt) {
    return attempt.is_bet && (attempt.row == best.row || best.steps == 0);
  });
  // So that a lost bet costs a third at most, whichever row would have been the better.
  for (Attempt& attempt : attempts)
    attempt.steps = std::min(attempt.steps, attempt.is_bet ? best.steps / 3 : kEndlessSteps);
  std::ranges::stable_sort(attempts, {}, [](const Attempt& attempt) {
    return std::pair(!attempt.is_bet, attempt.steps);
  });
  return attempts;
}

// Sets `picked` to a row's name before it runs it. Throws Unsupported if a named row does not
// apply.
template <class JobType, class Result>
Result RunMethod(const Strategy& strategy, Method<JobType, Result> Strategy::*method, JobType job,
                 std::string& picked) {
  if (!strategy.delegates) {
    const auto& [run, why_not, forecast] = strategy.*method;
    if (const std::string_view why = why_not == nullptr ? "" : why_not(job); !why.empty())
      throw Unsupported(fmt::format("{} {}", strategy.name, why));
    return run(job);
  }
  std::exception_ptr out_of_memory;
  std::vector<const Strategy*> too_large;
  for (const auto& [is_bet, steps, row] : PlanAttempts(method, job)) {
    const bool is_last_resort = !is_bet && steps == kEndlessSteps;
    if (std::ranges::count(too_large, row) > 0 || (out_of_memory && is_last_resort)) continue;
    if (strategy.IsAuto()) picked = row->name;
    if constexpr (requires { job.patience; }) job.patience = is_bet ? steps : kEndlessSteps;
    try {
      return (row->*method).run(job);
    } catch (const StepLimitReached&) {
      // The bet is lost.
    } catch (const Failure& failure) {
      if (!failure.IsOutOfMemory()) throw;
      // Solutions that have gone out cannot be taken back.
      if constexpr (requires { job.output; }) {
        if (job.output.tally().count > 0) throw;
      }
      out_of_memory = std::current_exception();
      too_large.push_back(row);
    }
  }
  std::rethrow_exception(out_of_memory);
}

}  // namespace decant
