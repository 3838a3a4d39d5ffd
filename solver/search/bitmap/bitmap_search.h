// Breadth-first search over the face index, with a bit for each state. Sparse layers are lists
// (sparse_layers.h) and dense ones are bitmaps (dense_layers.h); a search may change between them
// often.
#pragma once

#include "search/bitmap/kernels.h"
#include "search/strategies.h"

namespace decant {

// So that a test can hold each kind of layer, and each processor's kernels, to plain BFS.
enum class LayerForm { kBySize, kSparse, kDense, kAlternating };

struct BitmapTuning {
  LayerForm form = LayerForm::kBySize;
  const Kernels* kernels = SupportedKernels().data();
};

Finding SolveByBitmap(const SolveJob& job, BitmapTuning tuning);
LayerSizes ExploreByBitmap(const SolveJob& job, BitmapTuning tuning);

}  // namespace decant
