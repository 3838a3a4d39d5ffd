// Reads a bitmap as rows: runs of states that differ only along their face's axis.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/bits.h"
#include "state/face_index.h"

namespace decant {

inline constexpr int64_t kLongestRow = 2048;

// From one set bit to another. Each step along it adds 1 to the axis jug, and takes 1 from the
// implied jug if there is one.
struct Row {
  const FaceIndex::Face* face = nullptr;
  uint64_t slot = 0;
  int64_t length = 0;
  Levels held{};  // In its first state.

  int64_t Slope(int jug) const { return face->slope[jug]; }
};

// One state of a row, without a copy.
struct StateInRow {
  int64_t operator[](size_t jug) const { return row.held[jug] + row.face->slope[jug] * step; }

  const Row& row;
  int64_t step;
};

// Covers the set bits in [begin, end) with rows. Longer rows than kLongestRow come in pieces.
class RowReader {
 public:
  RowReader(const FaceIndex& index, const Bits& bits, uint64_t begin, uint64_t end,
            uint64_t base = 0)
      : index_(index), bits_(bits), base_(base), next_(begin), end_(end) {}

  bool Next() {
    const uint64_t slot = base_ + bits_.First(next_ - base_, end_ - base_);
    if (slot == end_) return false;
    if (row_.face == nullptr || slot >= row_.face->begin + row_.face->size)
      row_.face = &index_.FaceOf(slot);
    const FaceIndex::Face& face = *row_.face;
    index_.Unrank(face, slot, row_.held);
    const int64_t left_in_row =
        face.axis == FaceIndex::kNoJug
            ? 1
            : face.least[face.axis] + face.extent[face.axis] - row_.held[face.axis];
    next_ = std::min(end_, slot + std::min(left_in_row, kLongestRow));
    row_.slot = slot;
    row_.length = static_cast<int64_t>(base_ + bits_.Last(next_ - base_) - slot + 1);
    return true;
  }

  const Row& row() const { return row_; }

 private:
  const FaceIndex& index_;
  const Bits& bits_;
  uint64_t base_;  // The slot of the first bit.
  uint64_t next_;
  uint64_t end_;
  Row row_;
};

template <class Visit>
void ForEachRow(const FaceIndex& index, const Bits& bits, uint64_t begin, uint64_t end,
                const Visit& visit) {
  for (RowReader rows(index, bits, begin, end); rows.Next();) visit(rows.row());
}

}  // namespace decant
