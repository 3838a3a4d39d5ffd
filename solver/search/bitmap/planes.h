// Reads a bitmap as planes: rows that differ only in their face's second axis, and have the same
// jugs at bounds. All that a move does to a plane is linear in the row and in the step along it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "runtime/bits.h"
#include "state/face_index.h"

namespace decant {

// The steps of one row, from its first set bit to its last.
struct Span {
  int64_t row = 0;
  int64_t source = 0;  // The bit that step 0 would have.
  int64_t begin = 0;
  int64_t end = 0;
};

struct Plane {
  static constexpr int64_t kMostRows = kWordBits;

  int64_t Weigh(int64_t sum, const Levels& stride) const {
    for (int jug = 0; jug < jugs; ++jug) sum += corner[jug] * stride[jug];
    return sum;
  }

  int jugs = 0;
  const FaceIndex::Face* face = nullptr;
  Levels corner{};  // At step 0 of row 0, where the implied jug's amount may be impossible.
  std::span<const Span> spans;
};

// One state of a plane, without a copy.
struct StateInPlane {
  int64_t operator[](size_t jug) const {
    return plane.corner[jug] + plane.face->second_slope[jug] * row + plane.face->slope[jug] * step;
  }

  const Plane& plane;
  int64_t row;
  int64_t step;
};

// Covers the slots [begin, end), whose bits lie in `bits` from `first_bit` on.
class PlaneReader {
 public:
  explicit PlaneReader(const FaceIndex& index) : index_(index) {
    plane_.jugs = index.model().jugs();
  }

  void Open(const Bits& bits, uint64_t first_bit, uint64_t begin, uint64_t end) {
    bits_ = &bits;
    base_ = begin - first_bit;
    next_ = first_bit;
    end_ = end - base_;
    plane_.face = &index_.FaceOf(begin);
  }

  bool Next() {
    uint64_t bit = bits_->First(next_, end_);
    if (bit == end_) return false;
    if (base_ + bit >= plane_.face->begin + plane_.face->size)
      plane_.face = &index_.FaceOf(base_ + bit);
    const FaceIndex::Face& face = *plane_.face;
    index_.Unrank(face, base_ + bit, plane_.corner);
    const int64_t step = face.StepOf(plane_.corner);
    for (const int jug : {face.axis, face.implied}) {
      if (jug != FaceIndex::kNoJug) plane_.corner[jug] -= step * face.slope[jug];
    }
    const int64_t length = face.RowLength();
    const int64_t corner = static_cast<int64_t>(bit) - step;
    next_ = std::min<uint64_t>(end_, corner + CountRows() * length);
    size_t count = 0;
    for (int64_t row = 0; bit < next_;) {
      while (static_cast<int64_t>(bit) >= corner + (row + 1) * length) ++row;
      const int64_t source = corner + row * length;
      const uint64_t row_end = std::min<uint64_t>(next_, source + length);
      spans_[count++] = {row, source, static_cast<int64_t>(bit) - source,
                         static_cast<int64_t>(bits_->Last(row_end)) + 1 - source};
      bit = bits_->First(row_end, next_);
    }
    plane_.spans = std::span(spans_).first(count);
    return true;
  }

  const Plane& plane() const { return plane_; }

 private:
  // A row where the second axis is at a bound has other moves, and so is a plane alone.
  int64_t CountRows() const {
    const FaceIndex::Face& face = *plane_.face;
    const int jug = face.second_axis;
    if (jug == FaceIndex::kNoJug || plane_.corner[jug] == 0) return 1;
    const int64_t end =
        std::min(face.least[jug] + face.extent[jug], index_.model().capacities[jug]);
    return std::clamp<int64_t>(end - plane_.corner[jug], 1, Plane::kMostRows);
  }

  const FaceIndex& index_;
  const Bits* bits_ = nullptr;
  uint64_t base_ = 0;  // From a bit to its slot.
  uint64_t next_ = 0;
  uint64_t end_ = 0;
  Plane plane_;
  std::array<Span, Plane::kMostRows> spans_;
};

}  // namespace decant
