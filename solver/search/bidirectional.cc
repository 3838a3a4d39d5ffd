// Breadth-first search from both ends, a whole layer at a time, on the side with less work to do.
//
// Until the sides meet, every plan is longer than their depths together. So the first meeting, in
// a layer that makes one side a move deeper, gives an optimal plan.
#include <algorithm>

#include "graph/arcs.h"
#include "runtime/failure.h"
#include "runtime/tables.h"
#include "runtime/workers.h"
#include "search/key_set.h"
#include "search/strategies.h"
#include "state/neighbours.h"

namespace decant {
namespace {

constexpr size_t kBatch = 256;
constexpr size_t kBatchRoom = kBatch + size_t{kMaxJugs} * (kMaxJugs + 1) + 1;
// A small layer's room is reserved ahead, since touching fresh pages is much of a short search.
constexpr uint64_t kMostReserved = 1 << 16;
constexpr uint32_t kNoParent = kNoArc;

bool IsFree(const Model& model, int jug) {
  const auto* exact = model.goal.As<PatternGoal>();
  return exact == nullptr || exact->pattern[jug] == kAnyAmount;
}

// Calls visit(amounts) for each goal that a move could end on.
template <class Visit>
void ForEachGoalState(const Model& model, Meter& meter, const Visit& visit) {
  State held(model.jugs());
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (!IsFree(model, jug)) held[jug] = model.goal.As<PatternGoal>()->pattern[jug];
    if (held[jug] > model.capacities[jug]) return;
  }
  for (int carry = 0; carry < model.jugs(); meter.Tick()) {
    if (MeetsGoal(model, held) && IsOnAFace(model, held) && !IsForbidden(model, held)) visit(held);
    for (carry = 0; carry < model.jugs(); ++carry) {
      if (!IsFree(model, carry)) continue;
      if (++held[carry] <= model.capacities[carry]) break;
      held[carry] = 0;
    }
  }
}

template <class Key>
class Bidirectional {
 public:
  Bidirectional(const Space<Key>& space, Budget& budget)
      : space_(space),
        budget_(budget),
        meter_(budget),
        neighbours_(space),
        forward_(space.model(), budget),
        backward_(space.model(), budget) {}

  std::optional<Finding> Run(uint64_t patience, uint64_t worth_scouting) {
    const Model& model = space_.model();
    if (space_.IsGoal(space_.start())) return Finding::Plan({}, /*optimal=*/true);
    Seed(forward_, space_.start());
    ForEachGoalState(model, meter_, [&](const State& goal) { Seed(backward_, space_.Pack(goal)); });
    std::optional<uint64_t> backward_work;
    for (int64_t depth = 0; depth < model.max_moves; ++depth) {
      if (!backward_work) backward_work = CountPredecessors();
      const uint64_t forward_work = forward_.LayerSize() * forward_branching_;
      // The start may be off the faces, where no backward move lands, so it always goes first.
      const bool goes_forward = depth == 0 || forward_work <= *backward_work;
      const uint64_t work = goes_forward ? forward_work : *backward_work;
      if (work > patience) return std::nullopt;
      patience -= work;
      if (!goes_forward) backward_work.reset();
      was_scouted_ = work >= worth_scouting;
      if (was_scouted_ && Scout(goes_forward)) return JoinHalves();
      Reserve(goes_forward ? forward_ : backward_, std::min(work / 2, kMostReserved));
      if (goes_forward ? StepForward() : StepBackward()) return JoinHalves();
      if (forward_.LayerSize() == 0 || backward_.LayerSize() == 0) return NoPlan(false);
    }
    return NoPlan(true);
  }

 private:
  struct Side {
    Side(const Model& model, Budget& budget)
        : seen(model.StateBits(), budget), keys(&budget), parents(&budget) {}
    size_t LayerSize() const { return keys.size() - layer_begin; }

    KeySet<Key> seen;
    Vector<Key> keys;  // In the order found.
    Vector<uint32_t> parents;
    size_t layer_begin = 0;
  };

  void Seed(Side& side, Key key) {
    uint32_t parent = kNoParent;
    side.seen.InsertAll({&key, 1}, &parent);
    side.keys.push_back(key);
    side.parents.push_back(kNoParent);
  }

  void Reserve(Side& side, size_t more) {
    MakeRoom(side.keys, more, budget_);
    MakeRoom(side.parents, more, budget_);
  }

  JugSet LastChanged(const Side& side, size_t index) const {
    const uint32_t parent = side.parents[index];
    return parent == kNoParent ? 0 : space_.ChangedJugs(side.keys[parent], side.keys[index]);
  }

  uint64_t CountPredecessors() {
    // A large layer is sampled: the figure only decides whose turn it is.
    const size_t stride = backward_.LayerSize() / 256 + 1;
    uint64_t count = 0;
    for (size_t index = backward_.layer_begin; index < backward_.keys.size(); index += stride) {
      neighbours_.ForEachPredecessorRun(backward_.keys[index], LastChanged(backward_, index),
                                        [&](Key, Key, int64_t run) { count += run; });
    }
    return count * stride;
  }

  // Looks for a meeting in the next layer without storing it, on all cores. The last layer is by
  // far the largest, and this way it is never stored.
  bool Scout(bool goes_forward) {
    constexpr size_t kStatesPerTask = 2048;
    Side& side = goes_forward ? forward_ : backward_;
    const Side& other = goes_forward ? backward_ : forward_;
    // Only the other side's newest layer can be met: its older ones have been expanded.
    const KeyFilter<Key> filter(std::span(other.keys).subspan(other.layer_begin), budget_);
    const size_t tasks = (side.LayerSize() + kStatesPerTask - 1) / kStatesPerTask;
    std::vector<std::optional<std::pair<Key, uint32_t>>> meetings(tasks);
    std::atomic<size_t> first_found = tasks;
    RunTasks(budget_, budget_.threads(), tasks, [&](int, size_t task) {
      Meter meter(budget_);
      std::array<Key, kBatchRoom> successors{};
      size_t index = side.layer_begin + task * kStatesPerTask;
      const size_t end = std::min(index + kStatesPerTask, side.keys.size());
      const auto test = [&](Key key) {
        if (filter.MayContain(key) && !meetings[task] && other.seen.Contains(key))
          meetings[task] = {key, index};
      };
      const auto test_run = [&](Key before, Key step, int64_t run) {
        for (; run > 0; --run, before += step, meter.Tick()) test(before);
      };
      for (; index < end && task < first_found; ++index) {
        const Key key = side.keys[index];
        const JugSet changed = LastChanged(side, index);
        if (goes_forward) {
          Key* const first = successors.data();
          std::for_each(first, neighbours_.WriteSuccessors(key, changed, first), test);
        } else {
          neighbours_.ForEachPredecessorRun(key, changed, test_run);
        }
        if (meetings[task]) first_found = task;
      }
    });
    // The first in the layer's order, whichever thread was faster.
    const auto found =
        std::ranges::find_if(meetings, [](const auto& meeting) { return meeting.has_value(); });
    if (found == meetings.end()) return false;
    const auto [key, parent] = found->value();
    side.keys.push_back(key);
    side.parents.push_back(parent);
    meeting_ = key;
    return true;
  }

  bool StepForward() {
    const size_t layer = forward_.LayerSize();
    uint64_t generated = 0;
    const bool met = Step(forward_, backward_, [&](Key key, JugSet changed, uint32_t parent) {
      const size_t end =
          neighbours_.WriteSuccessors(key, changed, &batch_[filled_]) - batch_.data();
      generated += end - filled_;
      Keep(end, parent, forward_, backward_);
    });
    forward_branching_ = generated / layer + 1;
    return met;
  }

  bool StepBackward() {
    return Step(backward_, forward_, [&](Key key, JugSet changed, uint32_t parent) {
      size_t end = filled_;
      const auto keep = [&] {
        Keep(space_.RemoveForbidden(&batch_[filled_], &batch_[end]) - batch_.data(), parent,
             backward_, forward_);
        end = filled_;
      };
      neighbours_.ForEachPredecessorRun(key, changed, [&](Key before, Key step, int64_t run) {
        // Short runs are written four at a time, which spares most of them a mispredicted loop.
        for (; run > 0 && !meeting_; run -= 4) {
          for (size_t lane = 0; lane < 4; ++lane, before += step) batch_[end + lane] = before;
          end += std::min<int64_t>(run, 4);
          if (end + 4 >= kBatchRoom) keep();
        }
      });
      keep();
    });
  }

  // Adds the keys written up to `end` to the batch.
  void Keep(size_t end, uint32_t parent, Side& side, const Side& other) {
    side.seen.Prefetch({&batch_[filled_], &batch_[end]});
    std::fill(&batch_parents_[filled_], &batch_parents_[end], parent);
    filled_ = end;
    meter_.Tick();
    if (filled_ >= kBatch) Flush(side, other);
  }

  template <class Expand>
  bool Step(Side& side, const Side& other, const Expand& expand) {
    const size_t layer_end = side.keys.size();
    for (size_t index = side.layer_begin; index < layer_end && !meeting_; ++index) {
      expand(side.keys[index], LastChanged(side, index), static_cast<uint32_t>(index));
      meter_.Expanded();
    }
    Flush(side, other);
    side.layer_begin = layer_end;
    return meeting_.has_value();
  }

  void Flush(Side& side, const Side& other) {
    CheckNumbering(side.keys.size(), 0);
    Reserve(side, filled_);
    const std::span fresh(batch_.data(),
                          side.seen.InsertAll({batch_.data(), filled_}, batch_parents_.data()));
    if (!was_scouted_) other.seen.Prefetch(fresh);
    side.keys.insert(side.keys.end(), fresh.begin(), fresh.end());
    side.parents.insert(side.parents.end(), batch_parents_.data(), &batch_parents_[fresh.size()]);
    for (size_t index = 0; !was_scouted_ && index < fresh.size() && !meeting_; ++index) {
      if (other.seen.Contains(fresh[index])) meeting_ = fresh[index];
    }
    meter_.Generated(filled_);
    meter_.Tick(filled_);
    filled_ = 0;
  }

  void AppendTrail(const Side& side, Vector<Key>& keys) const {
    const auto found = std::find(side.keys.rbegin(), side.keys.rend(), meeting_);
    for (auto index = static_cast<uint32_t>(side.keys.rend() - found - 1); index != kNoParent;
         index = side.parents[index]) {
      keys.push_back(side.keys[index]);
    }
  }

  Finding JoinHalves() const {
    Vector<Key> keys(&budget_);
    AppendTrail(forward_, keys);
    std::ranges::reverse(keys);
    keys.pop_back();
    AppendTrail(backward_, keys);
    return Finding::Plan(space_.MovesAlong(keys, budget_), /*optimal=*/true);
  }

  Finding NoPlan(bool cut_by_bound) const {
    return Finding::None(forward_.keys.size() + backward_.keys.size(), cut_by_bound);
  }

  const Space<Key>& space_;
  Budget& budget_;
  Meter meter_;
  Neighbours<Key> neighbours_;
  Side forward_;
  Side backward_;
  uint64_t forward_branching_ = 1;
  std::array<Key, kBatchRoom> batch_{};
  std::array<uint32_t, kBatchRoom> batch_parents_{};
  size_t filled_ = 0;
  bool was_scouted_ = false;
  std::optional<Key> meeting_;
};

}  // namespace

double CountGoalCandidates(const Model& model) {
  double candidates = 1;
  for (int jug = 0; jug < model.jugs(); ++jug) {
    if (IsFree(model, jug)) candidates *= static_cast<double>(model.capacities[jug] + 1);
  }
  return candidates;
}

std::optional<Finding> TrySolveBidirectionally(const SolveJob& job, uint64_t patience,
                                               uint64_t worth_scouting) {
  return WithSpace(job.model, [&](const auto& space) {
    return Bidirectional(space, job.budget).Run(patience, worth_scouting);
  });
}

Finding SolveBidirectionally(const SolveJob& job) {
  if (CountGoalCandidates(job.model) > kMostGoalCandidates) {
    throw Unsupported("bidirectional needs a goal that at most about 4 million states could meet");
  }
  return TrySolveBidirectionally(job, kEndlessPatience).value();
}

}  // namespace decant
