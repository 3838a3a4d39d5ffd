// Breadth-first search from both ends, a whole layer at a time, on the side with less work to do.
// Listing the goal states is the backward side's first turn, so where they are many it comes late.
//
// Until the sides meet, every plan is longer than their radii together. So the first meeting, in a
// layer that makes one side a move deeper, gives an optimal plan.
#include <algorithm>

#include "rules/traits.h"
#include "search/bidirectional/bfs_layers.h"
#include "search/searches.h"
#include "state/goal_states.h"

namespace decant {
namespace {

// A layer of more states than this is probed for a meeting before it is stored. Measured on the
// races: a smaller one is stored in less time than threads and a filter save.
constexpr double kWorthProbing = 750'000;

template <class Key>
class Bidirectional {
 public:
  Bidirectional(const Space<Key>& space, const SolveJob& job)
      : job_(job),
        has_few_goals_(CountGoalCandidates(job.model) <= kFewGoalStates),
        expander_(space, job.sorts_equal_jugs ? EqualJugs(job.model, has_few_goals_) : JugSets()),
        forward_(expander_, Direction::kForward, /*keeps_depths=*/false, job.budget),
        backward_(expander_, Direction::kBackward, /*keeps_depths=*/false, job.budget) {}

  Finding Run() {
    if (MeetsGoal(job_.model, job_.model.start)) return Finding::Plan({}, /*optimal=*/true);
    const int64_t price = LeastPrice(job_.model);
    const bool needs_goals = has_few_goals_ && !expander_.symmetry().IsTrivial();
    forward_.Grow();
    if (needs_goals) backward_.Grow();
    while (Depth() < job_.model.max_moves) {
      job_.incumbent.RaiseLowerBound((Depth() + 1) * price);
      // The start may be off the faces, where no backward move lands, so it always goes first.
      const bool goes_forward =
          forward_.radius() == 0 || forward_.NextWork() <= backward_.NextWork();
      BfsLayers<Key>& side = goes_forward ? forward_ : backward_;
      job_.budget.Spend(BfsLayers<Key>::kStepsPerState * side.NextWork());
      const bool probes = backward_.radius() >= 0 && side.NextWork() >= kWorthProbing;
      if (const auto meeting = Step(side, goes_forward ? backward_ : forward_, probes))
        return JoinHalves(*meeting);
      if (forward_.IsSpent() || backward_.IsSpent()) return NoPlan(/*cut_by_bound=*/false);
    }
    return NoPlan(/*cut_by_bound=*/true);
  }

 private:
  int64_t Depth() const { return forward_.radius() + std::max<int64_t>(0, backward_.radius()); }

  std::optional<Key> Step(BfsLayers<Key>& side, const BfsLayers<Key>& other, bool probes) {
    const auto meets = [&](Key key) {
      return other.radius() < 0 ? expander_.space().IsGoal(key) : other.seen().Contains(key);
    };
    std::optional<Key> meeting;
    if (probes) {
      // Only the other side's newest layer can be met: its older ones have been expanded.
      const auto contacts = side.ProbeNextLayer(other.layer(), meets, /*one_is_enough=*/true);
      contacts.empty() ? side.Grow() : side.GrowBy(contacts);
      if (!contacts.empty()) meeting = contacts[0].key;
      return meeting;
    }
    side.Grow([&](std::span<const Key> fresh) {
      other.seen().Prefetch(fresh);
      if (const auto found = std::ranges::find_if(fresh, meets); found != fresh.end())
        meeting = *found;
      return meeting.has_value();
    });
    return meeting;
  }

  Finding JoinHalves(Key meeting) const {
    Vector<Key> keys(&job_.budget);
    forward_.AppendTrail(meeting, keys);
    std::ranges::reverse(keys);
    if (backward_.radius() >= 0) {
      keys.pop_back();
      backward_.AppendTrail(meeting, keys);
    }
    return Finding::Plan(expander_.symmetry().MovesAlong(keys, job_.budget), /*optimal=*/true);
  }

  Finding NoPlan(bool cut_by_bound) const {
    return Finding::None(forward_.keys().size() + backward_.keys().size(), cut_by_bound);
  }

  const SolveJob& job_;
  const bool has_few_goals_;
  const Expander<Key> expander_;
  BfsLayers<Key> forward_;
  BfsLayers<Key> backward_;
};

}  // namespace

Finding SolveBidirectionally(const SolveJob& job) {
  return WithSpace(job.model, [&](const auto& space) { return Bidirectional(space, job).Run(); });
}

}  // namespace decant
