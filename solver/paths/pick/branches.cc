#include "paths/pick/branches.h"

#include <algorithm>
#include <utility>

#include "graph/arcs.h"
#include "paths/count/corridors.h"
#include "paths/count/counters.h"

namespace decant {
namespace {

constexpr Vertex kUnnumbered = UINT32_MAX;
constexpr Limb kSolutionsWorthKeeping = 20'000;

// A remainder's "amounts" are its vertices' numbers in the whole graph.
Vertex OriginalOf(const Graph& remainder, Vertex vertex) {
  return static_cast<Vertex>(remainder.amounts[vertex]);
}

// Divides a remainder that is made of corridors into the branches that end at the first hub or
// goal. One count serves every exit from a corridor to one hub, however long the corridor is.
class CorridorDivider {
 public:
  CorridorDivider(const Graph& remainder, int32_t moves_made, int32_t length, Branches& branches,
                  Budget& budget)
      : graph_(remainder),
        map_(MapCorridors(remainder, budget).value()),
        moves_made_(moves_made),
        left_(length - moves_made),
        branches_(branches),
        budget_(budget),
        meter_(budget) {}

  void Run() {
    for (const Vertex next : graph_.successors[kStart]) {
      onward_.clear();
      if (IsInCorridor(next)) {
        AddCorridor(next);
        continue;
      }
      if (const int hub = HubOf(next); hub != kNoHub)
        onward_.emplace(hub, CountFromHub(map_, hub, left_, budget_));
      AddExit(0, next);
    }
  }

 private:
  static constexpr int kNoHub = CorridorMap::kGoal;

  int HubOf(Vertex vertex) const {
    const auto hub = std::ranges::find(map_.hubs, vertex, &CorridorMap::Hub::vertex);
    return hub == map_.hubs.end() ? kNoHub : static_cast<int>(hub - map_.hubs.begin());
  }
  bool IsInCorridor(Vertex vertex) const {
    return !graph_.IsGoal(vertex) && HubOf(vertex) == kNoHub;
  }

  void AddCorridor(Vertex first) {
    const auto way = std::ranges::find(map_.entrances, first, &CorridorMap::Entrance::first);
    const auto entrance = static_cast<int>(way - map_.entrances.begin());
    for (int exits = 0; exits < std::ssize(way->exits); ++exits) {
      if (const int hub = way->exits[exits].target; hub != kNoHub)
        onward_.emplace(hub, CountFromExits(map_, entrance, exits, left_, budget_));
    }
    // In move order, a state's exits come either before the move deeper into the corridor or after
    // it. The first kind are added on the way in, and the others on the way back.
    Vector<Vertex> chain({kStart, first}, &budget_);
    for (int32_t depth = 1; depth < std::ssize(chain); ++depth, meter_.Tick()) {
      branches_.Add({moves_made_ + depth, OriginalOf(graph_, chain[depth])}, 0, 0);
      for (const Vertex next : graph_.successors[chain[depth]]) {
        if (!IsInCorridor(next)) {
          AddExit(depth, next);
        } else if (next != chain[depth - 1] && depth + 1 < left_) {
          chain.push_back(next);
          break;
        }
      }
    }
    for (auto depth = static_cast<int32_t>(chain.size()) - 2; depth >= 1; --depth, meter_.Tick()) {
      const Path moves = graph_.successors[chain[depth]];
      for (const Vertex next : Path(std::ranges::find(moves, chain[depth + 1]), moves.end())) {
        if (!IsInCorridor(next)) AddExit(depth, next);
      }
    }
  }

  // Adds the branch that uses `depth` states of the corridor, and then moves to a hub or a goal.
  void AddExit(int32_t depth, Vertex target) {
    const Branches::End end{moves_made_ + depth + 1, OriginalOf(graph_, target)};
    if (graph_.IsGoal(target)) {
      if (depth + 1 == left_) branches_.Add(end, 1, 1);
      return;
    }
    const Onward& onward = onward_.at(HubOf(target));
    if (!onward.counts.WordsAt(left_ - depth).empty())
      branches_.Add(end, onward.counts[left_ - depth], onward.bound);
  }

  const Graph& graph_;
  const CorridorMap map_;
  const int32_t moves_made_;
  const int32_t left_;
  Branches& branches_;
  Budget& budget_;
  Meter meter_;
  std::map<int, Onward> onward_;  // By hub, for the first move at hand.
};

}  // namespace

void Branches::Add(End end, const BigCount& count, const BigCount& walk_cost) {
  counts_.Add(ends_.size(), count);
  walk_costs_.Add(ends_.size(), walk_cost);
  ends_.push_back(end);
}

void Branches::Truncate(size_t size) {
  ends_.resize(size);
  counts_.Resize(size);
  walk_costs_.Resize(size);
}

BranchCounter::BranchCounter(const Graph& graph, const CountByLength& count, size_t most_words,
                             Budget& budget)
    : graph_(graph), count_(count), budget_(budget), number_(&budget), known_(&budget) {
  if (IsAcyclic(graph, budget))
    to_goals_ = std::make_shared<Vector<CountTable>>(CountPathsToGoals(graph, most_words, budget));
}

BranchCounter::BranchCounter(const BranchCounter& other, Budget& budget)
    : graph_(other.graph_),
      count_(other.count_),
      budget_(budget),
      most_(other.most_),
      to_goals_(other.to_goals_),
      number_(&budget),
      known_(&budget) {}

CountTable BranchCounter::CountUpTo(int32_t most) {
  most_ = most;
  known_.clear();
  if (!to_goals_) {
    return most == graph_.max_moves ? count_(graph_, budget_).by_length
                                    : count_(Remainder({&kStart, 1}), budget_).by_length;
  }
  CountTable counts(budget_);
  counts.AddShifted(to_goals_->front(), graph_.to_goal[kStart], most + 1);
  return counts;
}

void BranchCounter::Divide(Path path, int32_t length, Branches& branches, Parent parent) {
  const int32_t moves = MovesOf(path) + 1;
  if (to_goals_) {
    for (const Vertex next : graph_.successors[path.back()]) {
      const CountTable& counts = (*to_goals_)[next];
      const int32_t index = length - moves - graph_.to_goal[next];
      if (index >= 0 && !counts.WordsAt(index).empty())
        branches.Add({moves, next}, counts[index], counts.Sum(0, index + 1));
    }
    return;
  }
  const Graph remainder = Remainder(path);
  if (remainder.size() == 0 || moves > length) return;
  if (SuitsCorridors(remainder, budget_))
    return CorridorDivider(remainder, MovesOf(path), length, branches, budget_).Run();

  const bool goes_backward = parent.wanted_begin > parent.solutions - parent.wanted_end;
  BigCount to_pass =
      goes_backward ? BigCount(parent.solutions - parent.wanted_begin) : parent.wanted_end;
  const Path choices = remainder.successors[kStart];
  Vector<Vertex> longer(path.begin(), path.end(), &budget_);
  longer.emplace_back();
  Branches parts(budget_);
  for (size_t done = 0; parent.solutions > 0; ++done) {
    longer.back() =
        OriginalOf(remainder, choices[goes_backward ? choices.size() - 1 - done : done]);
    BigCount solutions = parent.solutions;
    BigCount walk_cost = parent.walk_cost;
    if (to_pass > 0 && done + 1 < choices.size()) {
      const CountTable counts = CountRemainder(longer);
      solutions = counts[length - moves];
      walk_cost = counts.Sum(0, length - moves + 1);
    }
    if (solutions > 0) parts.Add({moves, longer.back()}, solutions, walk_cost);
    to_pass -= solutions;
    parent.solutions -= solutions;
    parent.walk_cost -= walk_cost;
  }
  for (size_t done = 0; done < parts.size(); ++done) {
    const size_t index = goes_backward ? parts.size() - 1 - done : done;
    branches.Add(parts.EndOf(index), parts.Count(index), parts.WalkCost(index));
  }
}

CountTable BranchCounter::CountRemainder(Path path) {
  // The count depends on where the path ends and which vertices it has used, in any order.
  Vector<Vertex> key(path.begin(), path.end(), &budget_);
  std::sort(key.begin(), key.end() - 1);
  auto entry = known_.find(key);
  if (entry == known_.end()) {
    const Graph remainder = Remainder(path);
    if (remainder.size() == 0) return CountTable(budget_);
    CountTable counts = count_(remainder, budget_).by_length;
    if (counts.Sum(0, counts.size()) < kSolutionsWorthKeeping) return counts;
    entry = known_.emplace(std::move(key), std::move(counts)).first;
  }
  CountTable copy(budget_);
  copy.AddShifted(entry->second, 0);
  return copy;
}

// The graph whose solutions are the ways to finish the path: it starts at the path's end, and lacks
// its other vertices. It shrinks with every move, and so does the work of counting it.
Graph BranchCounter::Remainder(Path path) {
  constexpr Vertex kOnPath = kUnnumbered - 1;
  number_.resize(graph_.size(), kUnnumbered);
  for (const Vertex vertex : path) number_[vertex] = kOnPath;
  const int32_t left = most_ - MovesOf(path);
  ArcLists lists(budget_);
  Vector<Vertex> originals({path.back()}, &budget_);
  Vector<int32_t> depths(1, 0, &budget_);
  lists.last_incoming.push_back(kNoArc);
  Meter meter(budget_);
  for (Vertex from = 0; from < originals.size(); ++from, meter.Tick()) {
    if (graph_.IsGoal(originals[from])) lists.goals.push_back(from);
    const int32_t depth = depths[from] + 1;
    for (const Vertex next : graph_.successors[originals[from]]) {
      Vertex& to = number_[next];
      if (to == kOnPath || depth + graph_.to_goal[next] > left) continue;
      if (to == kUnnumbered) {
        to = static_cast<Vertex>(originals.size());
        originals.push_back(next);
        depths.push_back(depth);
        lists.last_incoming.push_back(kNoArc);
      }
      const auto arc = static_cast<uint32_t>(lists.arcs.size());
      lists.arcs.push_back({from, to, std::exchange(lists.last_incoming[to], arc)});
    }
  }
  for (const Vertex vertex : path) number_[vertex] = kUnnumbered;
  for (const Vertex vertex : originals) number_[vertex] = kUnnumbered;
  return Compact(
      /*jugs=*/1, left, lists, [&](Vertex vertex) { return Levels{originals[vertex]}; }, budget_);
}

}  // namespace decant
