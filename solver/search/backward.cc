#include "search/backward.h"

#include "base/failure.h"

namespace decant {

std::string_view UnlessPotentialsApply(const Model& /*model*/) { return "is not built yet"; }
Finding SolveByPotentials(const SolveJob& /*job*/) { throw Unsupported("not built yet"); }
Finding SolveByBeam(const SolveJob& /*job*/) { throw Unsupported("not built yet"); }
Graph BuildOptimalGraphByPotentials(const GraphJob& /*job*/) { throw Unsupported("not built yet"); }
Graph BuildBoundedGraphByPotentials(const GraphJob& /*job*/, int64_t /*max_moves*/) {
  throw Unsupported("not built yet");
}

}  // namespace decant
