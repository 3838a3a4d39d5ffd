// Reads runs of bits a vector at a time, shifted to where they land.

// Highway includes this once for each SIMD target.
#if defined(DECANT_BITMAP_PIECES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef DECANT_BITMAP_PIECES_INL_H_
#undef DECANT_BITMAP_PIECES_INL_H_
#else
#define DECANT_BITMAP_PIECES_INL_H_
#endif

#include <cstdint>

#include "hwy/highway.h"
#include "runtime/bits.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint64_t, 4>;

// The bits of `words` from bit `first` on, a vector at a time.
class ShiftedBits {
 public:
  ShiftedBits(const uint64_t* words, uint64_t first)
      : words_(words + first / kWordBits), shift_(static_cast<int>(first % kWordBits)) {}

  HWY_INLINE hn::Vec<Words> At(size_t word) const {
    const Words words;
    return hn::Or(
        hn::ShiftRightSame(hn::LoadU(words, words_ + word), shift_),
        hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(words, words_ + word + 1)), 63 - shift_));
  }

 private:
  const uint64_t* words_;
  int shift_;
};

// Some of a worker's source bits, and the slot that the first lands on.
struct Piece {
  uint64_t slot = 0;
  uint64_t source = 0;
  uint64_t length = 0;
};

// Calls visit(word, bits) with each vector of a piece, as it would lie in its target's words.
template <class Visit>
HWY_INLINE void ForEachVector(const uint64_t* sources, Piece piece, const Visit& visit) {
  const Words words;
  const uint64_t lead = piece.slot % kWordBits;
  const uint64_t last_bit = lead + piece.length - 1;
  const size_t last = last_bit / kWordBits;
  const ShiftedBits bits(sources, piece.source - lead);
  const auto ones = hn::Set(words, ~uint64_t{0});
  auto mask = hn::IfThenElse(hn::FirstN(words, 1), hn::Set(words, ~uint64_t{0} << lead), ones);
  size_t word = 0;
  for (; word + hn::Lanes(words) <= last; word += hn::Lanes(words), mask = ones)
    visit(piece.slot / kWordBits + word, hn::And(bits.At(word), mask));
  const auto tail = hn::IfThenElse(
      hn::FirstN(words, last - word), ones,
      hn::IfThenElseZero(hn::FirstN(words, last - word + 1),
                         hn::Set(words, ~uint64_t{0} >> (63 - last_bit % kWordBits))));
  visit(piece.slot / kWordBits + word, hn::And(bits.At(word), hn::And(mask, tail)));
}

// Calls visit(step) for each of the piece's states.
template <class Visit>
HWY_INLINE void ForEachStep(const Bits& sources, Piece piece, const Visit& visit) {
  for (uint64_t step = 0; step < piece.length; step += kWordBits) {
    uint64_t bits = sources.From(piece.source + step, std::min(piece.length - step, kWordBits));
    for (; bits != 0; bits &= bits - 1) visit(step + std::countr_zero(bits));
  }
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
