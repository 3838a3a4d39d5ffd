// What each move does to a row, worked out once for all rows that have the same jugs at bounds.
//
// A pour splits a row in at most two pieces: where the source runs dry, and where the target fills.
// Each piece lands on evenly spaced slots of one face.
//
// Take jugs of 3, 5 and 8 with a tap, and the row 0,4,x for x from 1 to 7. Pouring B into C runs B
// dry up to x = 4, which gives the row 0,0,x+4: the same bits, shifted (stride 1). From x = 5 it
// fills C, which gives 0,x-4,8: a slot in each of three rows (the stride is a row's length).
// Emptying C takes the whole row to the one state 0,4,0 (stride 0).
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "search/bitmap/line_index.h"
#include "search/bitmap/rows.h"

namespace decant {

// The row's state at `step` lands on: the row's origin on `face`, plus constant, plus
// factor * (what `pinned` holds at step 0), plus stride * step.
struct Landing {
  int face = 0;
  int pinned = 0;  // The jug that the move leaves at a bound.
  int64_t constant = 0;
  int64_t factor = 0;
  int64_t stride = 0;
  // Varying jugs that come before the face's own. One can touch a bound only at an end of the
  // piece, and that state is then on another face.
  uint32_t rivals = 0;
};

struct RowMove {
  int from = kOutside;
  int to = kOutside;
  int64_t slope = 0;  // Of the two jugs' sum, along the row.
  Landing dry;        // The only landing of a fill or an empty.
  Landing full;
  Landing both;  // Where the slope is 0 and the source exactly fills the target.
};

// The moves along one set of lines, or else all the moves that run along none.
struct MoveGroup {
  const Lines* lines = nullptr;
  std::vector<RowMove> pours;
  std::vector<RowMove> others;
  std::vector<int> faces;  // Those that they land on.
};

struct RowMoves {
  std::vector<MoveGroup> groups;
  size_t count = 0;
};

class RowMoveCache {
 public:
  RowMoveCache(const FaceIndex& index, const LineIndex& lines) : index_(index), lines_(lines) {}

  // The masks are of the jugs that are empty, or full, all along the row.
  const RowMoves& For(const Row& row, uint32_t empty, uint32_t full) {
    const uint64_t key = (uint64_t{full} << 32) | empty;
    if (last_ == nullptr || key != last_key_) last_ = &Find(row, last_key_ = key);
    return *last_;
  }

 private:
  const RowMoves& Find(const Row& row, uint64_t key);

  const FaceIndex& index_;
  const LineIndex& lines_;
  absl::flat_hash_map<uint64_t, RowMoves> known_;
  const RowMoves* last_ = nullptr;
  uint64_t last_key_ = 0;
};

}  // namespace decant
