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

}  // namespace decant
