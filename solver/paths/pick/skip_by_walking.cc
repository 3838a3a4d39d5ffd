// A descent counts the whole of each length, and then its branches again. Where counting means
// visiting, that costs many times as much as visiting just the solutions that are skipped. So this
// divides a length among many prefixes, and counts them in order until it has passed enough.
#include <algorithm>
#include <cmath>
#include <deque>

#include "paths/list/walkers/pruned_walker.h"
#include "paths/pick/picker.h"
#include "runtime/workers.h"

namespace decant {
namespace {

constexpr size_t kPrefixesPerDivision = 512;
constexpr size_t kPrefixesCountedAtOnce = 32;
constexpr uint64_t kFewEnoughToDrop = 20'000;

// A solution is a head and a tail, so more tails mean fewer heads to walk. Building the one and
// walking the other take the least time together where both grow as the square root of the skip.
uint64_t TailsWorthBuilding(uint64_t skip) {
  return std::min(skip / 100, static_cast<uint64_t>(60 * std::sqrt(static_cast<double>(skip))));
}

class WalkingSkipper {
 public:
  WalkingSkipper(const ListJob& job, uint64_t skip)
      : graph_(job.graph),
        budget_(job.budget),
        skip_(skip),
        tails_(graph_, TailsWorthBuilding(skip), nullptr, budget_) {
    const int workers = AffordableWorkers(budget_, kWalkerBytesPerVertex * graph_.size());
    for (int worker = 0; worker < workers; ++worker)
      walkers_.emplace_back(graph_, &tails_, budget_);
  }

  uint64_t still_to_skip() const { return skip_; }

  // Skips solutions of this length until few are still to be skipped, and returns the prefixes of
  // the others. There are none if the whole length is skipped.
  Prefixes Skip(Prefixes prefixes, int32_t length) {
    while (skip_ > kFewEnoughToDrop && prefixes.size() > 0) {
      Prefixes first(budget_);
      first.Add(prefixes[0]);
      Prefixes rest =
          PassWholeOnes(first.Split(graph_, length, kPrefixesPerDivision, budget_), length);
      for (size_t index = 1; index < prefixes.size(); ++index) rest.Add(prefixes[index]);
      prefixes = std::move(rest);
    }
    return prefixes;
  }

 private:
  // Returns the prefixes from the first that holds more solutions than are to be skipped.
  Prefixes PassWholeOnes(const Prefixes& prefixes, int32_t length) {
    std::vector<uint64_t> counts;
    size_t passed = 0;
    for (; passed < prefixes.size(); ++passed) {
      if (passed == counts.size()) {
        counts.resize(std::min(prefixes.size(), passed + kPrefixesCountedAtOnce));
        RunTasks(budget_, static_cast<int>(walkers_.size()), counts.size() - passed,
                 [&](int worker, size_t task) {
                   counts[passed + task] = Count(walkers_[worker], prefixes[passed + task], length);
                 });
      }
      if (counts[passed] > skip_) break;
      skip_ -= counts[passed];
    }
    Prefixes rest(budget_);
    for (; passed < prefixes.size(); ++passed) rest.Add(prefixes[passed]);
    return rest;
  }

  uint64_t Count(PrunedWalker& walker, Path prefix, int32_t length) const {
    if (graph_.IsGoal(prefix.back())) return MovesOf(prefix) == length ? 1 : 0;
    uint64_t count = 0;
    walker.Count(prefix, {length, length}, {&count, 1});
    return count;
  }

  const Graph& graph_;
  Budget& budget_;
  uint64_t skip_;
  const Tails tails_;
  std::deque<PrunedWalker> walkers_;
};

}  // namespace

uint64_t ListAfterWalking(const ListJob& job, uint64_t skip, const ListingStrategy& list) {
  auto [length, most] = job.lengths();
  Prefixes rest(job.budget);
  {
    WalkingSkipper skipper(job, skip);
    for (; length <= most && rest.size() == 0; ++length)
      rest = skipper.Skip(Prefixes::Whole(job.budget), length);
    skip = skipper.still_to_skip();
  }
  if (rest.size() == 0) return skip;
  job.output.PassOver(skip);
  list({job.graph, rest, job.order, job.output, job.budget, length - 1, length - 1});
  if (length <= most) list({job.graph, job.roots, job.order, job.output, job.budget, length, most});
  return 0;
}

}  // namespace decant
