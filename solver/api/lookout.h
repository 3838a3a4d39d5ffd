// Keeps a list or a count from running for ever by accident. It looks at each graph before the work
// on it begins, and forecasts how many solutions there are.
#pragma once

#include <optional>
#include <string>

#include "schedule/forecast.h"

namespace decant {

class Lookout {
 public:
  // `advice` ends the warning, and says what narrows the question.
  Lookout(const Model& model, const Options& options, bool optimal,
          const std::optional<Shard>& shard, std::string advice, Budget& budget);

  // The graph has all of the solutions if `is_whole`, and otherwise the shortest. It makes a hasty
  // forecast, and then a better one if `care` allows, and calls `note` after each. It warns, once,
  // of too many.
  void Look(const Graph& graph, bool is_whole, Care care, const std::function<void()>& note = {});

  // This run's part of the solutions, as far as is known.
  BigCount share() const { return forecast_ ? BigCount(forecast_->count / shards_) : BigCount(0); }
  const std::optional<Estimate>& forecast() const { return forecast_; }

  // Whether a run that has no time limit must give up rather than visit, or store, so many.
  bool IsTooManyToVisit(const BigCount& solutions) const {
    return !has_time_limit_ && solutions > kMostToVisit;
  }
  bool IsTooManyToStore(const BigCount& solutions) const {
    return !has_time_limit_ && solutions > kMostToStore;
  }

  // Such as "about 6.4e138 solutions".
  std::string Describe() const;

 private:
  static constexpr double kMostToVisit = 1e15;
  static constexpr double kMostToStore = 1e10;

  const int64_t max_moves_;
  const bool optimal_;
  const int shards_;
  const bool has_time_limit_;
  std::function<void(const std::string&)> warn_;
  const std::string advice_;
  Budget& budget_;
  std::optional<Estimate> forecast_;
  bool has_seen_all_ = false;
};

}  // namespace decant
