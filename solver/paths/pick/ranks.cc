#include "paths/pick/ranks.h"

#include <set>
#include <utility>
#include <vector>

#include "base/random.h"

namespace decant {
namespace {

// Draws as many bits as `most` has until they are in range, which favours no value.
BigCount UniformUpTo(const BigCount& most, Random& random) {
  const size_t bits = mpz_sizeinbase(most.get_mpz_t(), 2);
  std::vector<Limb> words((bits + 63) / 64);
  while (true) {
    for (Limb& word : words) word = random.Next();
    words.back() >>= 64 * words.size() - bits;
    if (BigCount drawn = FromWords(words); drawn <= most) return drawn;
  }
}

}  // namespace

Ranks::Ranks(CountTable wanted, bool goes_on)
    : wanted_(std::move(wanted)), goes_on_(goes_on), gap_(wanted_[0]) {}

Ranks Ranks::From(const BigCount& first, Budget& budget) {
  CountTable wanted(budget);
  wanted.Resize(1);
  wanted.Add(0, first);
  return {std::move(wanted), /*goes_on=*/true};
}

Ranks Ranks::Sample(const BigCount& first, const BigCount& end, uint64_t size, uint64_t seed,
                    Budget& budget) {
  // The set is not charged to the budget, so its room is checked first, with that of the table.
  const size_t bytes_each = 96 + 2 * sizeof(uint64_t) * mpz_size(end.get_mpz_t());
  budget.Require(static_cast<double>(size) * static_cast<double>(bytes_each));
  // Floyd's algorithm (Bentley and Floyd, CACM 1987), which needs one draw for each rank.
  std::set<BigCount> drawn;
  Random random(seed);
  Meter meter(budget);
  for (BigCount most = end - first - Limb{size}; drawn.size() < size; ++most, meter.Tick(16)) {
    if (!drawn.insert(UniformUpTo(most, random)).second) drawn.insert(most);
  }
  CountTable wanted(budget);
  wanted.Resize(size);
  size_t index = 0;
  for (const BigCount& rank : drawn) wanted.Add(index++, BigCount(first + rank));
  return {std::move(wanted), /*goes_on=*/false};
}

Ranks Ranks::Part(const CountTable& counts, int part, int parts, Budget& budget) const {
  CountTable kept(budget);
  size_t length = 0;
  BigCount shorter;
  Meter meter(budget);
  for (size_t index = 0; index < wanted_.size(); ++index, meter.Tick(8)) {
    const BigCount rank = wanted_[index];
    for (; rank >= shorter + counts[length]; meter.Tick(8)) shorter += counts[length++];
    if ((rank - shorter) * parts / counts[length] != part) continue;
    kept.Resize(kept.size() + 1);
    kept.Add(kept.size() - 1, rank);
  }
  return {std::move(kept), /*goes_on=*/false};
}

BigCount Ranks::SpanWithin(const BigCount& count) const {
  if (goes_on_) return count;
  BigCount span;
  for (size_t index = next_; index < wanted_.size(); ++index) {
    const BigCount gap = gap_ + wanted_[index] - wanted_[next_];
    if (gap >= count) break;
    span = gap + 1;
  }
  return span;
}

void Ranks::Pass(const BigCount& count) {
  gap_ -= count;
  if (goes_on_ && gap_ < 0) gap_ = 0;
  while (gap_ < 0 && !IsDone() && ++next_ < wanted_.size())
    gap_ += wanted_[next_] - wanted_[next_ - 1];
}

}  // namespace decant
