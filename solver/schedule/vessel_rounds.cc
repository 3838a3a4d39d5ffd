#include <algorithm>

#include "model/vessels.h"
#include "schedule/schedules.h"

namespace decant {

std::optional<Finding> SearchWithSmallVessels(
    const SolveJob& job, const std::function<std::optional<Finding>(const SolveJob&)>& search) {
  constexpr int64_t kSpareJugfuls = 8;
  const Model& model = job.model;
  const int64_t most_room = RoomOfGrowingVessels(model);
  if (most_room == 0) return std::nullopt;
  Incumbent& incumbent = job.incumbent;
  // Potentials count from a jug's brim as well as from its bottom, so the goal should be no nearer
  // to the brim.
  int64_t room = 2 * RoomForPlansOf(model, Effort()) + kSpareJugfuls * LargestJug(model);
  while (room < most_room && EffortToFill(model, room).cost > 0) {
    const int64_t ceiling = EffortToFill(model, room).cost;
    const Model small = WithVesselsOf(model, room);
    incumbent.set_ceiling(ceiling);
    std::optional<Finding> found = search(job.On(small));
    if (found && !found->solved && !incumbent.IsAtTheCeiling()) break;
    int64_t next_room = 2 * room;
    if (found && found->solved) {
      const Effort effort = found->EffortBy(model.pricing);
      if (effort.cost < ceiling) return found;
      if (found->optimal) incumbent.RaiseLowerBound(ceiling);
      if (!found->effort_only) incumbent.Offer(found->moves);
      if (incumbent.IsGoodEnough()) return incumbent.finding();
      next_room = RoomForPlansOf(model, {effort.cost, kUnbounded});
    }
    const int64_t enough = RoomForPlansOf(model, {incumbent.effort().cost, kUnbounded});
    room = std::max(room + 1, std::min(next_room, enough));
  }
  return std::nullopt;
}

}  // namespace decant
