#include "problems/replay.h"

#include <utility>

#include "problems/solver.h"

namespace decant::problems {
namespace {

StateSpace RequireSpace(const Puzzle& puzzle) {
  const SpaceResult result = MakeSpace(puzzle);
  RequireAnswer(result);
  return result.space.value();
}

}  // namespace

Replay::Replay(const Puzzle& puzzle) : space_(RequireSpace(puzzle)), state_(space_.start()) {}

bool Replay::Play(int from, int to) {
  for (Successor& next : space_.Successors(state_)) {
    if (next.move.from != from || next.move.to != to) continue;
    state_ = std::move(next.state);
    cost_ += next.cost;
    return true;
  }
  return false;
}

}  // namespace decant::problems
