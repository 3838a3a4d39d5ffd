// The bitmap search's inner loops, compiled by Highway for each SIMD target and chosen at run time.
//
// A layer is a bit for each state, and a row is a run of those bits (rows.h). To expand a row, each
// move is made once for all its states, as row_moves.h has planned it. With jugs of 3, 5 and 8, say
// that the layer holds 0,4,1 and 0,4,3: the bits 101. Filling A gives 3,4,1 and 3,4,3, so 101 is
// ORed into the row 3,4,x, however many states it has. Settling then drops those that were seen
// before.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/bits.h"
#include "runtime/budget.h"
#include "search/bitmap/marks.h"
#include "search/bitmap/row_moves.h"
#include "state/face_index.h"

namespace decant {

// Threads take the slots this many words at a time: a multiple of every vector width.
inline constexpr size_t kTaskWords = 1024;
inline constexpr uint64_t kTaskSlots = kTaskWords * kWordBits;

// What one thread keeps from layer to layer.
struct RowWorker {
  RowMoveCache moves;
  Bits current;  // Its task's part of the current layer.
};

struct Kernels {
  std::string_view name;

  // Puts the unseen successors of one task's states in the next layer.
  void (*expand_rows)(const FaceIndex& index, Marks& marks, size_t task, RowWorker& worker,
                      Meter& meter);

  // Makes the next layer the current one, in the words [begin, end). Returns its states there.
  uint64_t (*settle_layer)(Marks& marks, size_t begin, size_t end);
};

// Those that this processor can run, the best first.
std::span<const Kernels> SupportedKernels();

}  // namespace decant
