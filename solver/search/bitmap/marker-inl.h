// Puts states in the next layer. It keeps the last region that it wrote to, until it is released.

// Highway includes this once for each SIMD target.
#if defined(DECANT_BITMAP_MARKER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef DECANT_BITMAP_MARKER_INL_H_
#undef DECANT_BITMAP_MARKER_INL_H_
#else
#define DECANT_BITMAP_MARKER_INL_H_
#endif

#include <cassert>
#include <mutex>

#include "search/bitmap/marks.h"
#include "search/bitmap/pieces-inl.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

class Marker {
 public:
  Marker(Marks& marks, Bits& layer, const Bits& sources)
      : regions_(marks.regions),
        sources_(sources),
        is_shared_(marks.is_shared),
        shift_(marks.regions.shift()),
        seen_(marks.seen.words()),
        next_(layer.words()) {}

  HWY_INLINE Region& Own(uint64_t slot) {
    if (!Owns(slot)) [[unlikely]] {
      ChangeRegion(slot);
    }
    return *region_;
  }

  HWY_INLINE void Release() {
    if (!is_shared_) return;
    lock_ = {};
    region_number_ = kNone;
  }

  HWY_INLINE void OrWord(uint64_t word, uint64_t bits) {
    Own(word * kWordBits);
    OrOwnWord(word, bits);
  }

  HWY_INLINE void Set(uint64_t slot) { OrWord(slot / kWordBits, uint64_t{1} << slot % kWordBits); }

  // Consecutive slots from `slot` on.
  HWY_INLINE void OrBits(uint64_t slot, uint64_t bits) {
    OrWord(slot / kWordBits, bits << slot % kWordBits);
    OrWord(slot / kWordBits + 1, bits >> 1 >> (kWordBits - 1 - slot % kWordBits));
  }

  // The piece's states land on consecutive slots.
  HWY_INLINE void Or(Piece piece) {
    if (piece.length <= kWordBits)
      return OrBits(piece.slot, sources_.From(piece.source, piece.length));
    Own(piece.slot);
    // The last vector writes past the piece, and that too must be in the region.
    if (!Owns(piece.slot + piece.length + 4 * kWordBits)) {
      for (uint64_t step = 0; step < piece.length; step += kWordBits)
        OrBits(piece.slot + step,
               sources_.From(piece.source + step, std::min(piece.length - step, kWordBits)));
      return;
    }
    const Words words;
    const uint64_t* const seen = spares_seen_ ? seen_ : nullptr;
    uint64_t* const next = next_;
    ForEachVector(sources_.words(), piece, [&](size_t word, hn::Vec<Words> bits) HWY_ATTR {
      if (seen != nullptr) bits = hn::AndNot(hn::LoadU(words, seen + word), bits);
      hn::StoreU(hn::Or(hn::LoadU(words, next + word), bits), words, next + word);
    });
  }

  // They land `stride` slots apart.
  HWY_INLINE void Scatter(Piece piece, int64_t stride) {
    Own(piece.slot);
    if (!Owns(piece.slot + (piece.length - 1) * stride))
      return ForEachStep(sources_, piece,
                         [&](uint64_t step) HWY_ATTR { Set(piece.slot + step * stride); });
    ForEachStep(sources_, piece, [&](uint64_t step) HWY_ATTR {
      const uint64_t slot = piece.slot + step * stride;
      OrOwnWord(slot / kWordBits, uint64_t{1} << slot % kWordBits);
    });
  }

  HWY_INLINE void Prefetch(uint64_t slot) const {
    if (spares_seen_) __builtin_prefetch(seen_ + slot / kWordBits);
    __builtin_prefetch(next_ + slot / kWordBits, /*rw=*/1);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  HWY_INLINE bool Owns(uint64_t slot) const { return slot >> shift_ == region_number_; }

  // Whether a state is seen cannot be predicted, so nothing branches on it.
  HWY_INLINE void OrOwnWord(uint64_t word, uint64_t bits) {
    next_[word] |= spares_seen_ ? bits & ~seen_[word] : bits;
  }

  HWY_NOINLINE void ChangeRegion(uint64_t slot) {
    Release();
    region_number_ = static_cast<uint32_t>(slot >> shift_);
    assert(region_number_ < regions_.size());
    region_ = &regions_[region_number_];
    if (is_shared_) lock_ = std::unique_lock(*region_);
    spares_seen_ = region_->unread_tasks > 0;
  }

  Regions& regions_;
  const Bits& sources_;
  const bool is_shared_;
  const int shift_;
  const uint64_t* const seen_;
  uint64_t* const next_;
  Region* region_ = nullptr;
  std::unique_lock<Region> lock_;
  // Narrow, so that the compiler knows that no store to a bitmap changes it.
  uint32_t region_number_ = kNone;
  bool spares_seen_ = true;
};

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
