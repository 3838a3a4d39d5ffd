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

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "search/bitmap/line_index.h"
#include "state/face_index.h"

namespace decant {

// One way for a move to end. A plane's corner lands on: its rank on `face`, plus constant, plus
// factor * (what `pinned` holds).
struct Landing {
  int16_t face = 0;
  int8_t pinned = 0;          // The jug that the move leaves at a bound.
  bool keeps_planes = false;  // Whether rows land whole, and as far apart as they lie.
  // Varying jugs that come before the face's own. One can touch a bound only at an end of the
  // piece, and that state is then on another face.
  uint32_t rivals = 0;
  int64_t constant = 0;
  int64_t factor = 0;
  int64_t row_stride = 0;
  int64_t stride = 0;
};

// A pour's excess is what its two jugs hold, less the target's capacity.
struct RowMove {
  Flow flow;
  int excess_per_row = 0;
  int excess_per_step = 0;
  // Where the excess is under 0, is 0, and is over it. A fill or an empty has only the first.
  std::array<Landing, 3> landings;
};

// The moves along one set of lines, or else all the moves that run along none.
struct MoveGroup {
  const Lines* lines = nullptr;
  std::vector<RowMove> even_pours;  // Their excess is the same all over a plane.
  std::vector<RowMove> uneven_pours;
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

  // The masks are of the jugs that are empty, or full, all along a row.
  const RowMoves& For(const FaceIndex::Face& face, uint32_t empty, uint32_t full) {
    const uint64_t key = (uint64_t{full} << 32) | empty;
    if (last_ == nullptr || key != last_key_) last_ = &Find(face, last_key_ = key);
    return *last_;
  }

 private:
  const RowMoves& Find(const FaceIndex::Face& face, uint64_t key);

  const FaceIndex& index_;
  const LineIndex& lines_;
  absl::flat_hash_map<uint64_t, RowMoves> known_;
  const RowMoves* last_ = nullptr;
  uint64_t last_key_ = 0;
};

}  // namespace decant
