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
#include "search/bitmap/row_moves.h"
#include "state/face_index.h"

namespace decant {

// What one thread keeps from layer to layer.
struct RowWorker {
  RowMoveCache moves;
  Bits lines_done;  // By LineIndex.
  Bits reached;
};

struct Kernels {
  std::string_view name;

  // Marks as reached the successors of the states of `layer` in the slots [begin, end).
  void (*expand_rows)(const FaceIndex& index, const Bits& layer, uint64_t begin, uint64_t end,
                      RowWorker& worker, Meter& meter);

  // For the words [begin, end): makes `layer` those of the reached states that are not yet
  // `seen`, adds them to `seen`, and clears the workers' marks. Returns how many they are.
  uint64_t (*settle_layer)(std::span<RowWorker> workers, Bits& seen, Bits& layer, size_t begin,
                           size_t end);
};

// Those that this processor can run, the best first.
std::span<const Kernels> SupportedKernels();

}  // namespace decant
