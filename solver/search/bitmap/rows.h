// Reads a bitmap as rows: runs of states that differ only along their face's axis.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/bits.h"
#include "state/face_index.h"

namespace decant {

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

// Covers the set bits in [begin, end) with rows.
template <class Visit>
void ForEachRow(const FaceIndex& index, const Bits& bits, uint64_t begin, uint64_t end,
                const Visit& visit) {
  Row row;
  while ((row.slot = bits.First(begin, end)) < end) {
    if (row.face == nullptr || row.slot >= row.face->begin + row.face->size)
      row.face = &index.FaceOf(row.slot);
    index.Unrank(*row.face, row.slot, row.held);
    begin = std::min(end, row.slot + row.face->RowLength() - row.face->StepOf(row.held));
    row.length = static_cast<int64_t>(bits.Last(begin) - row.slot + 1);
    visit(row);
  }
}

}  // namespace decant
