// The bitmap search's inner loops, compiled by Highway for each SIMD target and chosen at run time.
//
// A layer is a bit for each state, a row is a run of those bits, and a plane is up to 64 rows
// (planes.h). Each move is made once for a whole plane, as row_moves.h has planned it. With jugs of
// 3, 5 and 8, say that the layer holds 0,4,1 and 0,4,3: the bits 101. Filling A gives 3,4,1 and
// 3,4,3, so 101 is ORed into the row 3,4,x, however many states it has. Other moves take a row to a
// single state, to a column, or to scattered slots. Settling then drops the states seen before.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/bits.h"
#include "runtime/budget.h"
#include "search/bitmap/marks.h"
#include "search/bitmap/planes.h"
#include "search/bitmap/row_moves.h"
#include "state/face_index.h"

namespace decant {

// What one thread keeps from layer to layer.
struct RowWorker {
  // The states that are on new lines, each row in words of its own.
  static constexpr size_t kSpareWords = kTaskWords + 2 * Plane::kMostRows;

  RowWorker(const FaceIndex& index, const LineIndex& lines, Bits& own_layer, Budget& budget)
      : layer(own_layer),
        moves(index, lines),
        sources((1 + kTaskWords + kSpareWords) * kWordBits, budget) {}

  Bits& layer;  // The marks' layer, or its twin.
  RowMoveCache moves;
  Bits sources;  // A word of margin, its task's part of the current layer, and the spare words.
};

struct Kernels {
  std::string_view name;

  // Puts the unseen successors of the states of the tasks [begin, end) in the next layer.
  void (*expand_rows)(const FaceIndex& index, Marks& marks, size_t begin, size_t end,
                      RowWorker& worker, Meter& meter);

  // Makes the next layer the current one, in the words [begin, end). Returns its states there.
  uint64_t (*settle_layer)(Marks& marks, size_t begin, size_t end);
};

// Those that this processor can run, the best first.
std::span<const Kernels> SupportedKernels();

}  // namespace decant
