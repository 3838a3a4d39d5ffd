#include "state/heuristic.h"

#include <algorithm>
#include <cstdlib>

#include "rules/traits.h"

namespace decant {

Effort LeastEffortToGoal(const Model& model, const Levels& held) {
  Gap gap = model.goal.GapFrom(model.capacities, held);
  const int64_t moves =
      std::max<int64_t>((gap.must_change + 1) / 2, gap.must_gain + gap.must_lose > 0);
  return {moves * LeastPrice(model), moves};
}

}  // namespace decant
