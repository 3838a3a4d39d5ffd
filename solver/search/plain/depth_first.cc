// `dfs`, `iddfs` and `idastar`: one depth-first probe, run once or under a rising threshold.
// A table of the best efforts seen keeps a probe from walking the same state over and over.
#include <algorithm>

#include "heuristics/guide.h"
#include "runtime/tables.h"
#include "search/searches.h"
#include "state/space.h"

namespace decant {
namespace {

enum class Method { kDfs, kDeepening };

template <class Key>
class Prober {
 public:
  Prober(const Space<Key>& space, Method method, const Guide* guide, const SolveJob& job)
      : space_(space),
        model_(space.model()),
        method_(method),
        guide_(guide),
        tracer_(job.tracer),
        incumbent_(job.incumbent),
        budget_(job.budget),
        meter_(budget_),
        visits_(&budget_),
        waiting_(&budget_),
        traced_ways_(&budget_),
        path_(&budget_) {}

  Finding Run() {
    for (Effort threshold = method_ == Method::kDfs ? kEndless : Effort{};;
         threshold = next_threshold_) {
      if (Probe(threshold)) {
        return Finding::Plan(space_.MovesAlong(path_, budget_),
                             method_ != Method::kDfs || path_.size() == 1);
      }
      if (next_threshold_ == kEndless) return Finding::None(visits_.size(), cut_by_bound_);
      incumbent_.RaiseLowerBound(next_threshold_.cost);
    }
  }

 private:
  struct Waiting {
    Key key;
    Effort effort;
  };

  struct Visit {
    Effort effort;
    uint64_t probe = 0;
  };

  // Under a bound on moves neither the cheapest visit nor the shortest covers the other.
  struct Visits {
    Visit cheapest;
    Visit shortest;
  };

  bool Probe(Effort threshold) {
    ++probes_;
    next_threshold_ = kEndless;
    cut_by_bound_ = false;
    if (tracer_ != nullptr && method_ == Method::kDeepening) tracer_->Restart(threshold.cost);
    waiting_.assign(1, {space_.start(), {}});
    while (!waiting_.empty()) {
      const auto [key, effort] = waiting_.back();
      waiting_.pop_back();
      if (tracer_ != nullptr && effort.moves > 0) traced_ways_.at(key).pop_back();
      meter_.Tick();
      if (!IsWorthVisiting(key, effort) || !IsInRange(key, effort, threshold)) {
        if (tracer_ != nullptr && tracer_->IsWaiting(key) && !StillWaits(key)) tracer_->Drop(key);
        continue;
      }
      path_.resize(effort.moves);
      MakeRoom(path_, 1, budget_);
      path_.push_back(key);
      if (space_.IsGoal(key)) return true;
      Expand(key, effort);
    }
    return false;
  }

  void Expand(Key key, Effort effort) {
    const auto first = std::ssize(waiting_);
    MakeRoom(waiting_, model_.MostMovesFromAState(), budget_);
    space_.ForEachMove(key, [&](Key next, const Move& move) {
      waiting_.push_back({next, effort + model_.pricing.EffortOf(move)});
      meter_.Generated();
    });
    if (tracer_ != nullptr) Trace(key, effort, std::span(waiting_).subspan(first));
    std::reverse(waiting_.begin() + first, waiting_.end());
    meter_.Expanded();
  }

  // The stack also holds states that will only be skipped. They are no part of the frontier.
  void Trace(Key key, Effort effort, std::span<const Waiting> successors) {
    tracer_->BeginExpansion(key, path_[std::max<int64_t>(effort.moves - 1, 0)], effort.cost,
                            guide_ != nullptr ? guide_->From(space_.Unpack(key)).cost : 0);
    if (StillWaits(key)) tracer_->Add(key);
    MakeRoom(traced_ways_, successors.size(), budget_);
    for (const Waiting& next : successors) {
      traced_ways_[next.key].push_back(next.effort);
      const auto known = visits_.find(next.key);
      if (known == visits_.end() || !Covers(known->second, next.effort)) tracer_->Add(next.key);
    }
    tracer_->EndExpansion();
  }

  // Whether a state that was just visited is also lower in the stack, by a better way.
  bool StillWaits(Key key) const {
    const auto ways = traced_ways_.find(key);
    return ways != traced_ways_.end() && std::ranges::any_of(ways->second, [&](Effort effort) {
             return !Covers(visits_.at(key), effort);
           });
  }

  // Whether the known visits make one at this effort needless. A better visit from an earlier probe
  // counts, since this probe will repeat it. A state on the current path is always covered: the
  // visit there is better, and still recorded.
  bool Covers(const Visits& known, Effort effort) const {
    const bool is_bounded = model_.max_moves != kUnbounded;
    if (!is_bounded && (method_ == Method::kDfs || known.cheapest.effort < effort)) return true;
    return std::ranges::any_of(std::array{known.cheapest, known.shortest}, [&](const Visit& other) {
      return other.effort.cost <= effort.cost && other.effort.moves <= effort.moves &&
             (other.effort != effort || other.probe == probes_);
    });
  }

  // Records the visit too.
  bool IsWorthVisiting(Key key, Effort effort) {
    MakeRoom(visits_, 1, budget_);
    const Visit visit{effort, probes_};
    const auto [entry, is_new] = visits_.try_emplace(key, Visits{visit, visit});
    if (is_new) return true;
    Visits& known = entry->second;
    if (Covers(known, effort)) return false;
    if (effort <= known.cheapest.effort) {
      known.cheapest = visit;
      if (effort.moves <= known.shortest.effort.moves) known.shortest = visit;
    } else {
      known.shortest = visit;
    }
    return true;
  }

  bool IsInRange(Key key, Effort effort, Effort threshold) {
    const Effort left = guide_ != nullptr ? guide_->From(space_.Unpack(key)) : Effort();
    if (left == kEndless) return false;
    const Effort estimate = effort + left;
    if (estimate.moves > model_.max_moves) {
      cut_by_bound_ = true;
      return false;
    }
    if (estimate <= threshold) return true;
    next_threshold_ = std::min(next_threshold_, estimate);
    return false;
  }

  const Space<Key>& space_;
  const Model& model_;
  const Method method_;
  const Guide* const guide_;
  Tracer* const tracer_;
  Incumbent& incumbent_;
  Budget& budget_;
  Meter meter_;
  HashMap<Key, Visits> visits_;
  Vector<Waiting> waiting_;
  // For a tracer: the efforts of each state's entries in waiting_, in the same order.
  HashMap<Key, Vector<Effort>> traced_ways_;
  Vector<Key> path_;
  uint64_t probes_ = 0;
  Effort next_threshold_;
  bool cut_by_bound_ = false;
};

Finding Run(const SolveJob& job, Method method, const Guide* guide = nullptr) {
  return WithSpace(job.model,
                   [&](const auto& space) { return Prober(space, method, guide, job).Run(); });
}

}  // namespace

Finding SolveByDfs(const SolveJob& job) { return Run(job, Method::kDfs); }
Finding SolveByIddfs(const SolveJob& job) { return Run(job, Method::kDeepening); }
Finding SolveByIdaStar(const SolveJob& job) {
  const Guide guide = job.MakeGuide();
  return Run(job, Method::kDeepening, &guide);
}

// Depth-first order says nothing of distance, so the layers are measured on the finished graph.
LayerSizes ExploreByDfs(const ExploreJob& job) {
  LayerSizes layers;
  for (const size_t depth : DistancesByDepthFirst(job.model, job.farthest, job.budget)) {
    if (depth >= layers.size()) layers.resize(depth + 1);
    ++layers[depth];
  }
  return layers;
}

}  // namespace decant
