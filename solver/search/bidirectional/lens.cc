// The lens: the states whose distance from the start, plus their distance to a goal, is at most the
// bound on moves. It holds every solution, and near the optimum it is a tiny part of the space. It
// is named for its shape, which is that of the overlap of two circles:
//
//     start  o<(:::::::::::)>o  goal
//
// Two breadth-first searches grow, from the start and from the goals, until their depths sum to one
// less than the bound. Then every state of the lens has been reached by one of them. The backward
// search next continues through the forward search's states alone, which gives each state of the
// lens its distance to a goal.
#include <memory>

#include "search/bidirectional/bfs_layers.h"
#include "search/searches.h"

namespace decant {
namespace {

template <class Key>
class Lens {
 public:
  Lens(const Space<Key>& space, const Guide& guide, Budget& budget)
      : bound_(space.model().max_moves),
        guide_(guide),
        budget_(budget),
        expander_(space),
        backward_(expander_, Direction::kBackward, /*keeps_depths=*/true, budget) {
    // Listing more goal states would take longer than a search that has a hope of ending.
    constexpr double kMostGoals = 1 << 26;
    if (bound_ >= BfsLayers<Key>::kDeepest || backward_.NextWork() > kMostGoals) return;
    const double spent_before = budget_.steps_spent();
    BfsLayers<Key> forward(expander_, Direction::kForward, /*keeps_depths=*/true, budget);
    while (forward.radius() + backward_.radius() < bound_ - 1 && !forward.IsSpent() &&
           !backward_.IsSpent()) {
      const bool goes_forward = forward.NextWork() <= backward_.NextWork();
      BfsLayers<Key>& side = goes_forward ? forward : backward_;
      budget_.Spend(BfsLayers<Key>::kStepsPerState * side.NextWork());
      side.Grow();
      const int64_t left = bound_ - side.radius();
      if (goes_forward && left < guide.horizon())
        side.Narrow([&](Key key) { return guide.MayFinishIn(space.Unpack(key), left); });
    }
    if (backward_.radius() < 0 || forward.radius() < 0) return;
    // The first layer that crosses into the other search grows from a whole layer, and later ones
    // only from states of the lens. So the side whose layer has fewer neighbours crosses first.
    if (forward.NextWork() < backward_.NextWork()) {
      ContinueThrough(forward, backward_, kEndlessSteps);
      KeepTheLens(backward_, forward);
    }
    // Large jugs can give a state millions of predecessors. Stopping short only loosens the lens.
    ContinueThrough(backward_, forward,
                    4 * (budget_.steps_spent() - spent_before) / BfsLayers<Key>::kStepsPerState);
  }

  // True for every state of the lens that is this near a goal.
  bool MayFinishIn(Key key, int64_t moves) const {
    if (const auto depth = backward_.seen().DepthOf(key)) return *depth <= moves;
    if (backward_.IsSpent() || moves <= backward_.radius()) return false;
    return guide_.MayFinishIn(expander_.space().Unpack(key), moves);
  }

 private:
  static bool IsWithin(const BfsLayers<Key>& side, Key key, int64_t moves) {
    const auto depth = side.seen().DepthOf(key);
    return depth && *depth <= moves;
  }

  void KeepTheLens(BfsLayers<Key>& side, const BfsLayers<Key>& other) const {
    side.Narrow([&](Key key) { return IsWithin(other, key, bound_ - side.radius()); });
  }

  // Continues `side`, keeping only states that `other` has reached and that lie in the lens.
  void ContinueThrough(BfsLayers<Key>& side, const BfsLayers<Key>& other, double most_work) const {
    // Probing begins by putting the other search's states in a filter, which a small layer would
    // not repay.
    const double worth_probing = 64 + static_cast<double>(other.keys().size()) / 4;
    while (side.radius() < bound_ && !side.IsSpent() && side.NextWork() <= most_work) {
      budget_.Spend(BfsLayers<Key>::kStepsPerState * side.NextWork());
      if (side.NextWork() >= worth_probing) {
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
  Budget& budget_;
  const Expander<Key> expander_;
  BfsLayers<Key> backward_;
};

}  // namespace

Graph BuildGraphByLens(const GraphJob& job) {
  return WithSpace(job.Bounded(), [&]<class Key>(const Space<Key>& space) {
    // The filter owns the lens, so that its memory is freed before the graph is numbered.
    StateFilter<Key> filter =
        [lens = std::make_shared<Lens<Key>>(space, job.guides.Get(job.heuristic), job.budget)](
            Key key, int64_t moves) { return lens->MayFinishIn(key, moves); };
    return BuildFilteredGraph(job, space, std::move(filter));
  });
}

}  // namespace decant
