// Which solutions are wanted, by their ranks: their positions in the list, counted from 0.
#pragma once

#include <cstddef>
#include <cstdint>

#include "paths/count/counts.h"

namespace decant {

// Also follows a reader's position as it goes down the list.
class Ranks {
 public:
  // Every rank from `first` on.
  static Ranks From(const BigCount& first, Budget& budget);
  // `size` different ranks from `first` up to, but not including, `end`, of which there must be
  // enough. Every such set is equally likely, and a seed gives the same one on every machine.
  static Ranks Sample(const BigCount& first, const BigCount& end, uint64_t size, uint64_t seed,
                      Budget& budget);

  size_t size() const { return wanted_.size(); }
  // For a sample. Cuts the solutions of each length, of which there are `counts`, into `parts`
  // equal runs, and wants only the ranks in that run of each.
  Ranks Part(const CountTable& counts, int part, int parts, Budget& budget) const;

  // Whether any of the next `count` solutions is wanted.
  bool WantsAny(const BigCount& count) const { return !IsDone() && Gap() < count; }
  bool WantsAllTheRest() const { return goes_on_ && Gap() == 0; }
  bool IsDone() const { return next_ == wanted_.size(); }
  // How many solutions come before the next one that is wanted.
  const BigCount& Gap() const { return gap_; }

  // How many of the next `count` solutions it takes to hold every wanted one among them.
  BigCount SpanWithin(const BigCount& count) const;

  void Pass(const BigCount& count);

 private:
  Ranks(CountTable wanted, bool goes_on);

  CountTable wanted_;  // Ascending.
  bool goes_on_;       // Whether every rank after the last of them is wanted too.
  size_t next_ = 0;
  BigCount gap_;
};

// Calls visit(length, count, walk_cost) for each length from `least` on that has a wanted rank.
// That must take `ranks` past the length. `walk_cost` also counts the shorter solutions.
template <class Visit>
void ForEachWantedLength(const CountTable& counts, int32_t least, Ranks& ranks, Budget& budget,
                         const Visit& visit) {
  BigCount walk_cost = counts.Sum(0, least);
  Meter meter(budget);
  for (size_t length = least; length < counts.size(); ++length, meter.Tick()) {
    const BigCount count = counts[length];
    walk_cost += count;
    if (ranks.WantsAny(count)) {
      visit(static_cast<int32_t>(length), count, walk_cost);
    } else {
      ranks.Pass(count);
    }
  }
}

}  // namespace decant
