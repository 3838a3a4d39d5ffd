// Numbers of solutions, which outgrow any built-in integer.
//
// GMP allocates outside the memory limit, and aborts if an allocation fails. So a BigCount is only
// for a few numbers at a time: each has a few bits for each move of a path, and is far smaller than
// the graph. Numbers that are kept in bulk go in a CountTable, whose memory is the Budget's.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/budget.h"

namespace decant {

using BigCount = mpz_class;

// GMP's 64-bit digit. On macOS uint64_t is another type of the same size, which GMP does not take,
// so a uint64_t becomes a Limb before it meets a BigCount.
using Limb = mp_limb_t;
static_assert(sizeof(Limb) == sizeof(uint64_t));

// The digits of a number, the least significant first.
using Words = std::span<const Limb>;

BigCount FromWords(Words words);

// An array of counts that are not negative. All take the same number of words, and both that width
// and the size grow as needed.
class CountTable {
 public:
  explicit CountTable(Budget& budget) : words_(&budget) {}
  CountTable(Vector<Limb> words, size_t width)
      : words_(std::move(words)),
        width_(static_cast<uint32_t>(width)),
        size_(static_cast<uint32_t>(words_.size() / width)) {}
  // There is no copying, because a copy of a Vector would leave the Budget.
  CountTable(CountTable&&) = default;
  CountTable& operator=(CountTable&&) = default;

  size_t size() const { return size_; }
  void Resize(size_t size) {
    words_.resize(size * width_);
    size_ = static_cast<uint32_t>(size);
  }

  // Without leading zeros, so it is empty for the count 0. Entries past the end are 0.
  Words WordsAt(size_t index) const;
  BigCount operator[](size_t index) const { return FromWords(WordsAt(index)); }
  // Of the entries from `begin` up to, but not including, `end`.
  BigCount Sum(size_t begin, size_t end) const;

  void Add(size_t index, Words count);
  void Add(size_t index, Limb count) { Add(index, Words(&count, count == 0 ? 0 : 1)); }
  void Add(size_t index, const BigCount& count);
  // Adds each entry of another table to the one `shift` places later, if that is before `end`.
  void AddShifted(const CountTable& other, size_t shift, size_t end = SIZE_MAX);
  // Lowers each entry that needs more words than this to the largest count that fits in them.
  void Saturate(size_t words) {
    if (width_ > words) SetWidth(words);
  }

 private:
  void SetWidth(size_t width);

  Vector<Limb> words_;
  uint32_t width_ = 1;
  uint32_t size_ = 0;
};

// What a way of counting returns.
struct Counts {
  explicit Counts(Budget& budget) : by_length(budget) {}
  explicit Counts(CountTable table)
      : total(table.Sum(0, table.size())), by_length(std::move(table)) {}

  // Each length that has solutions, with their number in decimal.
  std::vector<std::pair<int64_t, std::string>> LengthsInDecimal(Budget& budget) const;

  BigCount total;
  CountTable by_length;  // May be left empty unless the job asks for it.
  // The signs of by_length's entries. It is empty except for a shard's pieces; see pieces.h.
  std::vector<bool> is_negative;
};

}  // namespace decant
