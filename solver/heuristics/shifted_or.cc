#include "heuristics/shifted_or.h"

#include <algorithm>

#include "runtime/simd.h"

// It waits on memory, so one vector target is enough.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_SSE4 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heuristics/shifted_or.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Does whole vectors only, and returns how many words that was.
size_t OrVectors(const uint64_t* source, int shift, uint64_t* target, size_t words) {
  const hn::ScalableTag<uint64_t> tag;
  size_t done = 0;
  for (; done + hn::Lanes(tag) <= words; done += hn::Lanes(tag)) {
    const auto low = hn::ShiftRightSame(hn::LoadU(tag, source + done), shift);
    // In two steps, since the shift may be by a whole word.
    const auto high =
        hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(tag, source + done + 1)), 63 - shift);
    hn::StoreU(hn::Or(hn::LoadU(tag, target + done), hn::Or(low, high)), tag, target + done);
  }
  return done;
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

void OrShifted(const Bits& source, uint64_t from, Bits& target, uint64_t to, uint64_t count) {
  auto* or_vectors = HWY_STATIC_DISPATCH(OrVectors);
#if HWY_TARGETS & HWY_AVX2
  if (HasAvx2()) or_vectors = N_AVX2::OrVectors;
#endif
  while (count > 0) {
    const uint64_t* in = source.words() + from / kWordBits;
    uint64_t* out = target.words() + to / kWordBits;
    const auto shift = static_cast<int>(from % kWordBits);
    uint64_t done =
        to % kWordBits == 0 ? kWordBits * or_vectors(in, shift, out, count / kWordBits) : 0;
    if (done == 0) {
      done = std::min(count, kWordBits - to % kWordBits);
      const uint64_t bits = (in[0] >> shift) | (in[1] << 1 << (63 - shift));
      *out |= (bits & (~uint64_t{0} >> (kWordBits - done))) << (to % kWordBits);
    }
    from += done;
    to += done;
    count -= done;
  }
}

}  // namespace decant
#endif
