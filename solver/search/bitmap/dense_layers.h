// Layers kept as bitmaps, and expanded a plane at a time on all cores.
//
// For finding the way back, each state records the number of its layer, a bitmap for each binary
// digit. The usual depth modulo 3 is not enough, because moves cannot always be undone.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/bits.h"
#include "runtime/budget.h"
#include "search/bitmap/kernels.h"
#include "search/bitmap/sparse_layers.h"
#include "state/face_index.h"

namespace decant {

class DenseLayers {
 public:
  DenseLayers(const FaceIndex& index, Bits& seen, bool keeps_trail, const Kernels& kernels,
              Budget& budget);

  // Makes these states the current layer, or lists the current layer.
  void Load(const StateList& states);
  void Store(StateList& states) const;

  // Moves on to the next layer, and returns its size.
  uint64_t Advance();

  // The current layer must not be empty.
  Levels FirstState() const;

  // The current layer's first goal.
  std::optional<Levels> goal() const { return goal_; }

  // Counts each loaded or reached layer, from 1.
  uint64_t number() const { return number_; }

  // A state one move before `held`, in the layer with this number.
  Levels Predecessor(const Levels& held, uint64_t number) const;

 private:
  void BeginLayer();
  // In the digits, and in the twin.
  void RecordLayer(size_t begin, size_t end);
  uint64_t RemoveForbidden(uint64_t begin, uint64_t end);
  std::optional<uint64_t> FindGoal(uint64_t begin, uint64_t end) const;
  uint64_t NumberOf(uint64_t slot) const;

  const FaceIndex& index_;
  const Model& model_;
  const bool keeps_trail_;
  const Kernels& kernels_;
  Budget& budget_;
  const std::vector<Clause> goal_clauses_;
  const LineIndex lines_;
  const size_t useful_workers_;
  const bool has_regions_;
  Marks marks_;
  Bits& layer_ = marks_.layer;
  std::vector<RowWorker> workers_;
  std::vector<Bits> digits_;
  uint64_t number_ = 0;
  uint64_t size_ = 0;
  std::optional<Levels> goal_;
};

}  // namespace decant
