#include "paths/count/corridor_map.h"

#include <algorithm>
#include <map>

#include "absl/container/inlined_vector.h"
#include "paths/count/counters.h"

namespace decant {
namespace {

// The six states with two jugs empty or full, the start, and the six states that follow a start
// in which no jug is empty or full.
constexpr size_t kMostHubs = 13;

class Mapper {
 public:
  Mapper(const Graph& graph, Budget& budget)
      : graph_(graph), budget_(budget), meter_(budget), is_hub_(graph.size(), 0, &budget) {}

  std::optional<size_t> CountHubs() {
    return FindHubs() ? std::optional(hubs_.size()) : std::nullopt;
  }

  std::optional<CorridorMap> Map() {
    if (!FindHubs()) return std::nullopt;
    for (const Vertex vertex : hubs_) {
      CorridorMap::Hub& hub = map_.hubs.emplace_back();
      hub.vertex = vertex;
      for (const Vertex next : graph_.successors[vertex]) {
        if (IsInCorridor(next)) {
          hub.entrances.push_back(EntranceAt(next));
        } else {
          hub.targets.push_back(TargetOf(next));
        }
      }
    }
    return std::move(map_);
  }

 private:
  using Few = absl::InlinedVector<Vertex, 8>;

  bool IsInCorridor(Vertex vertex) const { return is_hub_[vertex] == 0 && !graph_.IsGoal(vertex); }

  int TargetOf(Vertex vertex) const {
    if (graph_.IsGoal(vertex)) return CorridorMap::kGoal;
    return static_cast<int>(std::ranges::find(hubs_, vertex) - hubs_.begin());
  }

  // The vertex's predecessors, and its successors in corridors. A corridor vertex may have at most
  // two. In the middle of a corridor both are its neighbours there, so no hub leads to it.
  Few Links(Vertex vertex) const {
    Few links(graph_.predecessors[vertex].begin(), graph_.predecessors[vertex].end());
    for (const Vertex next : graph_.successors[vertex]) {
      if (IsInCorridor(next) && std::ranges::count(links, next) == 0) links.push_back(next);
    }
    return links;
  }

  size_t CountLinks(Vertex vertex) const {
    const Path before = graph_.predecessors[vertex];
    return before.size() + std::ranges::count_if(graph_.successors[vertex], [&](Vertex next) {
             return IsInCorridor(next) && std::ranges::count(before, next) == 0;
           });
  }

  bool FindHubs() {
    for (const bool by_links : {false, true}) {
      for (Vertex vertex = 0; vertex < graph_.size(); ++vertex, meter_.Tick()) {
        if (vertex == kStart ? by_links : !IsInCorridor(vertex)) continue;
        const size_t links = by_links ? CountLinks(vertex) : graph_.predecessors[vertex].size();
        if (vertex != kStart && links <= 2) continue;
        if (hubs_.size() == kMostHubs) return false;
        is_hub_[vertex] = 1;
        hubs_.push_back(vertex);
      }
    }
    return true;
  }

  // The first entrance found into a corridor maps it from both ends.
  int EntranceAt(Vertex end) {
    if (!entrance_at_.contains(end)) {
      Vector<Vertex> chain({end}, &budget_);
      for (bool grew = true; grew; meter_.Expanded()) {
        const Few links = Links(chain.back());
        const auto* next = std::ranges::find_if(links, [&](Vertex link) {
          return IsInCorridor(link) && (chain.size() == 1 || link != chain[chain.size() - 2]);
        });
        grew = next != links.end();
        if (grew) chain.push_back(*next);
      }
      AddEntrance(chain);
      std::ranges::reverse(chain);
      if (chain.size() > 1) AddEntrance(chain);
      ++map_.corridors;
    }
    return entrance_at_.at(end);
  }

  void AddEntrance(const Vector<Vertex>& chain) {
    entrance_at_[chain.front()] = static_cast<int>(map_.entrances.size());
    map_.entrances.push_back(
        {chain.front(), map_.corridors, static_cast<uint32_t>(chain.size()), {}});
    auto& all_exits = map_.entrances.back().exits;
    bool goes_on = true;
    for (uint32_t depth = 1; goes_on; ++depth, meter_.Tick()) {
      goes_on = false;
      for (const Vertex next : graph_.successors[chain[depth - 1]]) {
        meter_.Generated();
        if (IsInCorridor(next)) {
          goes_on |= depth < chain.size() && next == chain[depth];
          continue;
        }
        const int target = TargetOf(next);
        auto exits = std::ranges::find(all_exits, target, &CorridorMap::Exits::target);
        if (exits == all_exits.end())
          exits = all_exits.insert(exits, {target, Vector<uint32_t>(&budget_)});
        exits->depths.push_back(depth);
      }
    }
  }

  const Graph& graph_;
  Budget& budget_;
  Meter meter_;
  Vector<uint8_t> is_hub_;
  std::vector<Vertex> hubs_;
  std::map<Vertex, int> entrance_at_;
  CorridorMap map_;
};

}  // namespace

std::optional<size_t> CountHubs(const Graph& graph, Budget& budget) {
  return Mapper(graph, budget).CountHubs();
}

// `corridors` tries every order of the hubs, which is slow where a small graph is nearly all hubs.
bool SuitsCorridors(const Graph& graph, Budget& budget) {
  const std::optional<size_t> hubs = CountHubs(graph, budget);
  return hubs && (*hubs <= 8 || graph.size() > kMostSubsetVertices);
}

std::optional<CorridorMap> MapCorridors(const Graph& graph, Budget& budget) {
  return Mapper(graph, budget).Map();
}

}  // namespace decant
