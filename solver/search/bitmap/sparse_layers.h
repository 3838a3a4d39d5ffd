// Expands a layer that is kept as a list, one state at a time. This is the plain version of
// kernels.h, and the faster one where a layer is too sparse to be worth a sweep of the bitmap.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/bits.h"
#include "runtime/budget.h"
#include "state/face_index.h"

namespace decant {

// Each state's amounts, one state after another.
using StateList = Vector<int32_t>;

// How each state of a run of sparse layers was reached, in about a byte: its move, and how far its
// parent stands after the previous state's parent. States are numbered through the run.
class MoveLog {
 public:
  MoveLog(const Model& model, uint64_t first_layer_size, Budget& budget);

  uint64_t states() const { return states_; }

  // `parent` never decreases.
  void Add(uint64_t parent, Flow flow) {
    uint64_t code =
        ((parent - last_parent_) * sides_ + (flow.from - kOutside)) * sides_ + (flow.to - kOutside);
    last_parent_ = parent;
    ++states_;
    Put(code & kLowBits);
    while ((code >>= 7) != 0) Put((code & kLowBits) | kContinues);
  }

  // The moves to `state`, last first, from the state of the first layer whose number is returned.
  uint64_t TraceBack(uint64_t state, Vector<Flow>& moves, Meter& meter) const;

 private:
  static constexpr uint64_t kLowBits = 0x7f;
  static constexpr uint64_t kContinues = 0x80;

  void Put(uint64_t byte) {
    if (blocks_.back().size() == blocks_.back().capacity()) AddBlock();
    blocks_.back().push_back(static_cast<uint8_t>(byte));
  }
  void AddBlock();

  uint64_t sides_;
  uint64_t first_layer_size_;
  uint64_t states_;
  uint64_t last_parent_ = 0;
  Vector<Vector<uint8_t>> blocks_;
};

// Appends the unseen successors of `layer` to `next`, and marks them seen. Stops at a goal, which
// is then last in `next`, and returns whether it did. `log` may be null.
bool ExpandSparseLayer(const FaceIndex& index, const StateList& layer, Bits& seen, StateList& next,
                       MoveLog* log, Meter& meter);

}  // namespace decant
