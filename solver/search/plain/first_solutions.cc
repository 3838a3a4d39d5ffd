// Where moves commute, millions of states lie on the shortest solutions, but the first hundred of
// those solutions use only a few. A depth-first walk in move order finds them, and remembers how
// many ways lead on from each state, so that it never lists them.
//
// The bound is at most one move above the optimum. A cycle takes two, so no way within the bound
// repeats a state, and the ways on from a state do not depend on how it was reached.
#include <algorithm>
#include <array>
#include <utility>

#include "runtime/tables.h"
#include "search/searches.h"

namespace decant {
namespace {

template <class Key>
class FirstSolutions {
 public:
  FirstSolutions(const Space<Key>& space, Budget& budget)
      : space_(space), budget_(budget), known_(&budget), path_(&budget), untried_(&budget) {}

  // The filter is not asked about the start, which a backward search may never reach.
  void Find(const StateFilter<Key>& may_finish, double wanted) {
    Meter meter(budget_);
    const auto bound = static_cast<int32_t>(std::min<int64_t>(space_.model().max_moves, kFar));
    const auto moves_left = [&] { return bound - static_cast<int32_t>(path_.size()); };
    double found = 0;
    const auto reach = [&](Key key, int32_t left) {
      budget_.Spend(2);
      MakeRoom(known_, 1, budget_);
      Known& known = known_[key];
      if (left <= known.dead_up_to) return;
      if (space_.IsGoal(key)) {
        known.is_on_a_solution = true;
        ++found;
      } else if (known.left[left % 2] == left) {
        found += known.ways[left % 2];
      } else if (left == 0 || (!path_.empty() && !may_finish(key, left))) {
        known.dead_up_to = left;
      } else {
        Enter(key, found, meter);
      }
    };
    reach(space_.start(), bound);
    while (!path_.empty() && found < wanted) {
      if (untried_.size() > path_.back().untried_before) {
        const Key next = untried_.back();
        untried_.pop_back();
        reach(next, moves_left());
      } else {
        Leave(moves_left() + 1, found);
      }
    }
    while (!path_.empty()) Leave(moves_left() + 1, found);
  }

  bool IsOnOne(Key key) const {
    const auto known = known_.find(key);
    return known != known_.end() && known->second.is_on_a_solution;
  }

 private:
  // A state of a solution is met with one of two numbers of moves left, which differ by 1.
  struct Known {
    int32_t dead_up_to = -1;  // No goal is within this many moves.
    std::array<int32_t, 2> left = {-1, -1};
    bool is_on_a_solution = false;
    std::array<double, 2> ways{};
  };
  struct Visit {
    Key key;
    size_t untried_before;
    double found_before;
  };

  void Enter(Key key, double found, Meter& meter) {
    const size_t before = untried_.size();
    MakeRoom(path_, 1, budget_);
    path_.push_back({key, before, found});
    space_.ForEachMove(key, [&](Key next, const Move&) { untried_.push_back(next); });
    std::reverse(untried_.begin() + static_cast<ptrdiff_t>(before), untried_.end());
    meter.Expanded();
    meter.Generated(untried_.size() - before);
  }

  void Leave(int32_t left, double found) {
    const Visit visit = path_.back();
    path_.pop_back();
    Known& known = known_[visit.key];
    if (found == visit.found_before) {
      known.dead_up_to = std::max(known.dead_up_to, left);
      return;
    }
    known.is_on_a_solution = true;
    known.left[left % 2] = left;
    known.ways[left % 2] = found - visit.found_before;
  }

  const Space<Key>& space_;
  Budget& budget_;
  HashMap<Key, Known> known_;
  Vector<Visit> path_;
  Vector<Key> untried_;  // The successors of the path's states, the next to try last.
};

}  // namespace

template <class Key>
Graph BuildFilteredGraph(const GraphJob& job, const Space<Key>& space, StateFilter<Key> filter) {
  if (job.wanted == kEverySolution)
    return BuildGraph(space, job.puzzle, job.traversal, std::move(filter), job.budget);
  FirstSolutions<Key> first(space, job.budget);
  first.Find(filter, job.wanted);
  return BuildGraph<Key>(
      space, job.puzzle, job.traversal, [&](Key key, int64_t) { return first.IsOnOne(key); },
      job.budget);
}

template Graph BuildFilteredGraph(const GraphJob&, const Space<uint64_t>&, StateFilter<uint64_t>);
template Graph BuildFilteredGraph(const GraphJob&, const Space<absl::uint128>&,
                                  StateFilter<absl::uint128>);

}  // namespace decant
