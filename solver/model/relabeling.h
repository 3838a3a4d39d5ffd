// The same puzzle on fewer, smaller or reordered jugs, and the way back.
#pragma once

#include <cstdint>
#include <vector>

#include "model/model.h"

namespace decant {

struct Relabeling {
  Model model;
  std::vector<int> original_jug;
  int64_t unit = 1;
  int original_jugs = 0;

  Move Restore(const Move& move) const;
  Levels Restore(const Levels& held) const;
};

Relabeling Unchanged(const Model& model);

// Drops jugs of capacity 0, and measures in the common unit. Costs and move order stay the same.
Relabeling Reduce(const Model& model);

// Orders the jugs by capacity, smallest first.
Relabeling SortJugs(const Model& model);

}  // namespace decant
