#include "verify/plan_check.h"

#include "base/failure.h"
#include "fmt/format.h"
#include "verify/player.h"

namespace decant {

int64_t CheckOwnPlan(const Model& model, std::span<const Move> moves, Budget& budget) {
  Player player(model);
  const auto reject = [&](const std::string& why) {
    return OwnFault(
        fmt::format("decant rejected its own plan near step {}: {}", player.length(), why));
  };
  Meter meter(budget);
  for (const Move& move : moves) {
    if (player.IsAtGoal()) throw reject("it goes on past a goal");
    if (const auto broken = player.Play(move.from, move.to)) throw reject(*broken);
    if (player.last_move() != move) throw reject("the amount is wrong");
    meter.Tick();
  }
  if (!player.IsAtGoal()) throw reject("it does not end at a goal");
  return player.cost();
}

}  // namespace decant
