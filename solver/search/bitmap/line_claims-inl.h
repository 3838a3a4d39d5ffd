// Finds the states of a plane that are on new lines (line_index.h), and marks those lines as done.

// Highway includes this once for each SIMD target.
#if defined(DECANT_BITMAP_LINE_CLAIMS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef DECANT_BITMAP_LINE_CLAIMS_INL_H_
#undef DECANT_BITMAP_LINE_CLAIMS_INL_H_
#else
#define DECANT_BITMAP_LINE_CLAIMS_INL_H_
#endif

#include <array>
#include <atomic>
#include <span>

#include "search/bitmap/line_index.h"
#include "search/bitmap/marks.h"
#include "search/bitmap/pieces-inl.h"
#include "search/bitmap/planes.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

class LineClaims {
 public:
  LineClaims(Marks& marks, Bits& sources) : marks_(marks), sources_(sources) {}

  // The result lies in the spare words of the sources, until the next call.
  HWY_NOINLINE HWY_FLATTEN std::span<const Span> Claim(const Plane& plane, const Lines& lines) {
    const int64_t corner = plane.Weigh(lines.origin, lines.stride);
    const int second_axis = plane.face->second_axis;
    const int64_t row_stride = second_axis == FaceIndex::kNoJug ? 0 : lines.stride[second_axis];
    const int64_t last_step = lines.cross_rows ? plane.face->RowLength() - 1 : 0;
    if (AreDone(corner, corner + plane.spans.back().row * row_stride + last_step)) return {};
    uint64_t spare = 1 + kTaskWords;
    size_t count = 0;
    for (const Span& span : plane.spans) {
      const uint64_t line = corner + span.row * row_stride + (lines.cross_rows ? span.begin : 0);
      const uint64_t lead = line % kWordBits;
      uint64_t* const claimed = marks_.lines_claimed.words() + line / kWordBits;
      if (!lines.cross_rows) {
        if (SetShared(*claimed, uint64_t{1} << lead) != 0) unclaimed_[count++] = span;
        continue;
      }
      const uint64_t length = span.end - span.begin;
      const size_t size = (lead + length + kWordBits - 1) / kWordBits;
      if (AreDone(line, line + length - 1)) continue;
      uint64_t* const fresh = sources_.words() + spare;
      if (!FindUndone({line, static_cast<uint64_t>(span.source + span.begin), length}, fresh))
        continue;
      uint64_t any = 0;
      for (size_t word = 0; word < size; ++word)
        any |= fresh[word] = SetShared(claimed[word], fresh[word]);
      if (any == 0) continue;
      const uint64_t first = spare * kWordBits + lead;
      const int64_t source = static_cast<int64_t>(first) - span.begin;
      unclaimed_[count++] = {span.row, source,
                             static_cast<int64_t>(sources_.First(first, first + length)) - source,
                             static_cast<int64_t>(sources_.Last(first + length)) + 1 - source};
      spare += size;
    }
    return std::span(unclaimed_).first(count);
  }

 private:
  // Whether earlier layers have done the whole words of these lines.
  bool AreDone(uint64_t first, uint64_t last) const {
    for (uint64_t word = first / kWordBits; word <= last / kWordBits; word += kWordBits) {
      const uint64_t count = std::min(last / kWordBits - word + 1, kWordBits);
      if (~marks_.words_done.From(word, count) << (kWordBits - count) != 0) return false;
    }
    return true;
  }

  // Writes the states whose lines no earlier layer has done, and returns whether there are any.
  bool FindUndone(Piece lines, uint64_t* undone) const {
    const Words words;
    const uint64_t* const done = marks_.lines_done.words();
    auto any = hn::Zero(words);
    ForEachVector(sources_.words(), lines, [&](size_t word, hn::Vec<Words> bits) HWY_ATTR {
      bits = hn::AndNot(hn::LoadU(words, done + word), bits);
      hn::StoreU(bits, words, undone + (word - lines.slot / kWordBits));
      any = hn::Or(any, bits);
    });
    return !hn::AllTrue(words, hn::Eq(any, hn::Zero(words)));
  }

  // Sets the bits, and returns those that were not set. Two threads may both get one.
  static uint64_t SetShared(uint64_t& word, uint64_t bits) {
    const std::atomic_ref shared(word);
    const uint64_t fresh = bits & ~shared.load(std::memory_order_relaxed);
    if (fresh != 0) shared.fetch_or(fresh, std::memory_order_relaxed);
    return fresh;
  }

  Marks& marks_;
  Bits& sources_;
  std::array<Span, Plane::kMostRows> unclaimed_;
};

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
