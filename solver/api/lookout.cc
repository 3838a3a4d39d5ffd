#include "api/lookout.h"

#include <algorithm>
#include <utility>

#include "base/roughly.h"

namespace decant {

Lookout::Lookout(const Model& model, const Options& options, bool optimal,
                 const std::optional<Shard>& shard, std::string advice, Budget& budget)
    : max_moves_(model.max_moves),
      optimal_(optimal),
      shards_(shard ? shard->count : 1),
      has_time_limit_(options.time_limit > 0),
      warn_(options.warn),
      advice_(std::move(advice)),
      budget_(budget) {}

void Lookout::Look(const Graph& graph, bool is_whole, Care care,
                   const std::function<void()>& note) {
  // A round adds nothing to a forecast that is already past every threshold.
  if (has_seen_all_ || (!is_whole && share() > kMostToVisit)) return;
  has_seen_all_ = is_whole;
  // Every path through the graph of a round is a solution, even one that is too long for it.
  const auto most_moves = static_cast<int32_t>(
      is_whole || optimal_ ? graph.max_moves
                           : std::min<int64_t>(max_moves_, graph.size() - graph.goals.size()));
  const auto keep = [&](Estimate seen) {
    seen.is_reliable &= is_whole;
    if (!seen.is_reliable && forecast_) seen.count = std::max(seen.count, forecast_->count);
    forecast_ = std::move(seen);
    if (note) note();
  };
  ForecastCount(graph, most_moves, is_whole ? care : Care::kHasty, keep, budget_);
  if (warn_ && share() > kWorthAWarning)
    std::exchange(warn_, {})(fmt::format("this puzzle has {}; {}", Describe(), advice_));
}

std::string Lookout::Describe() const {
  const Estimate& forecast = forecast_.value();
  return fmt::format("{} {} solutions", forecast.is_reliable ? "about" : "at least",
                     Roughly(forecast.count.get_str()));
}

}  // namespace decant
