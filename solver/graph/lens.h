// The lens: the states whose distances from the start and to a goal sum to at most the bound on
// moves. It holds every solution, and near the optimum it is a tiny part of the space.
//
// Two balls grow, from the start and from the goals, until their radii sum to one less than the
// bound; then every state of the lens is in one of them. The backward search is carried on into the
// forward ball, keeping only states of the lens, which gives each of those its distance to a goal.
// The guide narrows the forward ball, and does all the work where goal states are too many to list.
#pragma once

#include "graph/bfs_layers.h"
#include "heuristics/guide.h"
#include "runtime/step_limit.h"

namespace decant {

template <class Key>
class Lens {
 public:
  Lens(const Space<Key>& space, const Guide& guide, StepLimit& patience, Budget& budget)
      : bound_(space.model().max_moves),
        guide_(guide),
        expander_(space),
        backward_(expander_, Direction::kBackward, /*keeps_depths=*/true, budget) {
    // Listing more goal states would take longer than a search that has a hope of ending.
    constexpr double kMostGoals = 1 << 26;
    if (bound_ >= BfsLayers<Key>::kDeepest || backward_.NextWork() > kMostGoals) return;
    BfsLayers<Key> forward(expander_, Direction::kForward, /*keeps_depths=*/true, budget);
    while (forward.radius() + backward_.radius() < bound_ - 1 && !forward.IsSpent() &&
           !backward_.IsSpent()) {
      const bool goes_forward = forward.NextWork() <= backward_.NextWork();
      BfsLayers<Key>& side = goes_forward ? forward : backward_;
      patience.Spend(side.NextWork());
      side.Grow();
      const int64_t left = bound_ - side.radius();
      if (goes_forward && left < guide.horizon())
        side.Narrow([&](Key key) { return guide.MayFinishIn(space.Unpack(key), left); });
    }
    if (backward_.radius() < 0 || forward.radius() < 0) return;
    // The first step of a carry is the dearest, so the cheaper side takes it.
    if (forward.NextWork() < backward_.NextWork()) {
      Carry(forward, backward_, kEndlessSteps, patience);
      KeepTheLens(backward_, forward);
    }
    // Large jugs can give a state millions of predecessors. Stopping short only loosens the lens.
    Carry(backward_, forward, 4 * patience.spent(), patience);
  }

  // True for every state of the lens that is this near a goal.
  bool MayFinishIn(Key key, int64_t moves) const {
    if (const auto depth = backward_.seen().DepthOf(key)) return *depth <= moves;
    if (backward_.IsSpent() || moves <= backward_.radius()) return false;
    return guide_.MayFinishIn(expander_.space().Unpack(key), moves);
  }

 private:
  static bool IsWithin(const BfsLayers<Key>& ball, Key key, int64_t moves) {
    const auto depth = ball.seen().DepthOf(key);
    return depth && *depth <= moves;
  }

  void KeepTheLens(BfsLayers<Key>& side, const BfsLayers<Key>& other) const {
    side.Narrow([&](Key key) { return IsWithin(other, key, bound_ - side.radius()); });
  }

  void Carry(BfsLayers<Key>& side, const BfsLayers<Key>& other, double most_work,
             StepLimit& patience) const {
    // Scouting begins by putting the other ball in a filter, which a small layer would not repay.
    const double worth_scouting = 64 + static_cast<double>(other.keys().size()) / 4;
    while (side.radius() < bound_ && !side.IsSpent() && side.NextWork() <= most_work) {
      patience.Spend(side.NextWork());
      if (side.NextWork() >= worth_scouting) {
        const int64_t left = bound_ - side.radius() - 1;
        side.GrowBy(side.ProbeNextLayer(
            other.keys(), [&](Key key) { return IsWithin(other, key, left); },
            /*one_is_enough=*/false));
      } else {
        side.Grow();
        KeepTheLens(side, other);
      }
    }
  }

  const int64_t bound_;
  const Guide& guide_;
  const Expander<Key> expander_;
  BfsLayers<Key> backward_;
};

}  // namespace decant
