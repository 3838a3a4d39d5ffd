// For a move that takes a plane's rows to neighbouring slots: each column of the plane then lands
// as one word, where a row would be scattered a bit at a time.

// Highway includes this once for each SIMD target.
#if defined(DECANT_BITMAP_TRANSPOSER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef DECANT_BITMAP_TRANSPOSER_INL_H_
#undef DECANT_BITMAP_TRANSPOSER_INL_H_
#else
#define DECANT_BITMAP_TRANSPOSER_INL_H_
#endif

#include <array>
#include <utility>

#include "search/bitmap/marker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

class Transposer {
 public:
  static constexpr int64_t kLongestRow = 4096;

  // The piece's slot is its first step.
  HWY_INLINE void Add(const Bits& sources, int64_t row, Piece piece) {
    first_ = std::min(first_, piece.slot / kWordBits);
    end_ = std::max(end_, (piece.slot + piece.length - 1) / kWordBits + 1);
    ForEachVector(sources.words(), piece, [&](size_t word, hn::Vec<Words> bits) HWY_ATTR {
      hn::StoreU(bits, Words(), &rows_[row][word]);
    });
  }

  // Marks corner + row + step * stride for each state added.
  HWY_NOINLINE HWY_FLATTEN void Empty(int64_t corner, int64_t stride, Marker& marker) {
    for (size_t word = first_; word < end_; word += hn::Lanes(Words())) Transpose(word);
    for (size_t word = first_; word < end_; ++word) {
      for (size_t bit = 0; bit < kWordBits; ++bit) {
        const uint64_t column = std::exchange(rows_[bit][word], 0);
        if (column == 0) continue;
        const int first_row = std::countr_zero(column);
        marker.OrBits(corner + first_row + (word * kWordBits + bit) * stride, column >> first_row);
      }
    }
    first_ = kWords;
    end_ = 0;
  }

 private:
  static constexpr size_t kWords = kLongestRow / kWordBits + 8;

  // Each lane is a square of bits. Its off-diagonal halves trade places, then their quarters...
  HWY_INLINE void Transpose(size_t word) {
    const Words words;
    uint64_t low_halves = ~uint64_t{0};
#pragma GCC unroll 6
    for (int half = kWordBits / 2; half > 0; half /= 2) {
      const auto mask = hn::Set(words, low_halves ^= low_halves << half);
      for (size_t row = 0; row < kWordBits; row = (row + half + 1) & ~half) {
        const auto upper = hn::LoadU(words, &rows_[row][word]);
        const auto lower = hn::LoadU(words, &rows_[row + half][word]);
        const auto change = hn::And(hn::Xor(hn::ShiftRightSame(upper, half), lower), mask);
        hn::StoreU(hn::Xor(upper, hn::ShiftLeftSame(change, half)), words, &rows_[row][word]);
        hn::StoreU(hn::Xor(lower, change), words, &rows_[row + half][word]);
      }
    }
  }

  std::array<std::array<uint64_t, kWords>, kWordBits> rows_{};
  uint64_t first_ = kWords;
  uint64_t end_ = 0;
};

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
