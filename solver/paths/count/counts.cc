#include "paths/count/counts.h"

#include <algorithm>
#include <cassert>

namespace decant {

BigCount FromWords(Words words) {
  if (words.empty()) return 0;
  mpz_t view{};
  return BigCount(mpz_roinit_n(view, words.data(), std::ssize(words)));
}

Words CountTable::WordsAt(size_t index) const {
  if (index >= size_) return {};
  Words words = Words(words_).subspan(index * width_, width_);
  while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
  return words;
}

BigCount CountTable::Sum(size_t begin, size_t end) const {
  BigCount sum;
  for (size_t index = begin; index < std::min(end, size()); ++index) {
    mpz_t view{};
    mpz_add(sum.get_mpz_t(), sum.get_mpz_t(), mpz_roinit_n(view, &words_[index * width_], width_));
  }
  return sum;
}

void CountTable::Add(size_t index, Words count) {
  if (count.empty()) return;
  if (count.size() > width_) SetWidth(count.size());
  if (index >= size_) Resize(index + 1);
  Limb* const entry = &words_[index * width_];
  const bool carries = width_ == 1
                           ? __builtin_add_overflow(*entry, count[0], entry)
                           : mpn_add(entry, entry, width_, count.data(), std::ssize(count)) != 0;
  if (!carries) return;
  SetWidth(width_ + 1);
  words_[(index + 1) * width_ - 1] = 1;
}

void CountTable::Add(size_t index, const BigCount& count) {
  assert(count >= 0);
  Add(index, Words(mpz_limbs_read(count.get_mpz_t()), mpz_size(count.get_mpz_t())));
}

void CountTable::AddShifted(const CountTable& other, size_t shift, size_t end) {
  // The last entry goes first, so that the table grows only once.
  for (size_t index = std::min(shift + other.size(), end); index-- > shift;)
    Add(index, other.WordsAt(index - shift));
}

void CountTable::SetWidth(size_t width) {
  Vector<Limb> words(size_ * width, words_.get_allocator());
  for (size_t index = 0; index < size_; ++index) {
    if (const Words count = WordsAt(index); count.size() <= width) {
      std::ranges::copy(count, &words[index * width]);
    } else {
      std::fill_n(&words[index * width], width, UINT64_MAX);
    }
  }
  words_.swap(words);
  width_ = static_cast<uint32_t>(width);
}

std::vector<std::pair<int64_t, std::string>> Counts::LengthsInDecimal(Budget& budget) const {
  constexpr size_t kDigitsPerWord = 20;
  std::vector<std::pair<int64_t, std::string>> lengths;
  size_t entries = 0;
  size_t bytes = 0;
  for (size_t length = 0; length < by_length.size(); ++length) {
    const size_t words = by_length.WordsAt(length).size();
    entries += words > 0 ? 1 : 0;
    bytes += words * kDigitsPerWord;
  }
  budget.Require(static_cast<double>(entries * sizeof(lengths[0]) + bytes));
  lengths.reserve(entries);
  Meter meter(budget);
  for (size_t length = 0; length < by_length.size(); ++length) {
    const Words words = by_length.WordsAt(length);
    meter.Tick(1 + words.size());
    if (words.empty()) continue;
    // There may be millions, and a BigCount for each would take most of the time.
    lengths.emplace_back(length,
                         words.size() == 1 ? std::to_string(words[0]) : FromWords(words).get_str());
    if (length < is_negative.size() && is_negative[length]) lengths.back().second.insert(0, 1, '-');
  }
  return lengths;
}

}  // namespace decant
