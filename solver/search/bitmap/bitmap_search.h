// Breadth-first search over the face index, with a bit for each state. Thin layers are lists
// (thin_layers.h) and wide ones are bitmaps (wide_layers.h); a search may change between them
// often.
#pragma once

#include "search/bitmap/kernels.h"
#include "search/strategies.h"

namespace decant {

// Tests and the ablation force one kind of layer, or a change at every step.
enum class LayerForm { kBySize, kThin, kWide, kAlternating };

struct BitmapTuning {
  LayerForm form = LayerForm::kBySize;
  const Kernels* kernels = SupportedKernels().data();
};

Finding SolveByBitmap(const SolveJob& job, BitmapTuning tuning);
LayerSizes ExploreByBitmap(const Model& model, Budget& budget, BitmapTuning tuning);

}  // namespace decant
