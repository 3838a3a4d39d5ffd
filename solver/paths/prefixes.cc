#include "paths/prefixes.h"

#include <algorithm>
#include <utility>

namespace decant {
namespace {

// Stored shard results depend on these; see PrefixesOfShard.
constexpr size_t kMostVerticesCopied = size_t{1} << 23;
constexpr size_t kPrefixesPerShard = 512;
constexpr size_t kMostPrefixes = size_t{1} << 18;

// Prefixes that have used the same states have the same completions, and a shard works those out
// only once. So the prefixes are sorted by their sets of states, and a shard takes a run of them.
Vector<size_t> AlikePrefixes(const Prefixes& all, Shard shard, Budget& budget) {
  Vector<std::pair<uint64_t, size_t>> by_states(&budget);
  for (size_t index = 0; index < all.size(); ++index) {
    // States near the start are in the most prefixes, so they get the highest bits.
    uint64_t used = 0;
    for (const Vertex vertex : all[index]) used |= uint64_t{1} << (63 - vertex);
    by_states.emplace_back(used, index);
  }
  std::ranges::sort(by_states);
  Vector<size_t> share(&budget);
  for (size_t rank = all.size() * (shard.index - 1) / shard.count;
       rank < all.size() * shard.index / shard.count; ++rank)
    share.push_back(by_states[rank].second);
  std::ranges::sort(share);
  return share;
}

}  // namespace

Prefixes Prefixes::Whole(Budget& budget) {
  Prefixes whole(budget);
  whole.Add({&kStart, 1});
  return whole;
}

void Prefixes::Add(Path path) {
  vertices_.insert(vertices_.end(), path.begin(), path.end());
  offsets_.push_back(vertices_.size());
}

Prefixes Prefixes::Split(const Graph& graph, int32_t most, size_t wanted, Budget& budget) const {
  Prefixes current(budget);
  current = *this;
  Meter meter(budget);
  for (size_t copied = 0;
       current.size() < wanted && copied < kMostVerticesCopied && !current.AllEndAtGoals(graph);
       copied += current.vertices_.size()) {
    Prefixes longer(budget);
    for (size_t index = 0; index < current.size(); ++index) {
      const Path path = current[index];
      if (graph.IsGoal(path.back())) longer.Add(path);
      for (const Vertex next : graph.successors[path.back()]) {
        meter.Tick();
        if (MovesOf(path) + 1 + graph.to_goal[next] > most || std::ranges::count(path, next) > 0)
          continue;
        longer.Add(path);
        longer.vertices_.push_back(next);
        ++longer.offsets_.back();
      }
    }
    current = std::move(longer);
  }
  return current;
}

bool Prefixes::AllEndAtGoals(const Graph& graph) const {
  for (size_t index = 0; index < size(); ++index) {
    if (!graph.IsGoal((*this)[index].back())) return false;
  }
  return true;
}

Prefixes PrefixesOfShard(const Graph& graph, Shard shard, Budget& budget) {
  const bool groups_alike = graph.size() <= 64;
  const size_t wanted =
      std::min((groups_alike ? 4 : 1) * kPrefixesPerShard * shard.count, kMostPrefixes);
  const Prefixes all = Prefixes::Whole(budget).Split(graph, graph.max_moves, wanted, budget);
  Prefixes share(budget);
  if (groups_alike) {
    for (const size_t index : AlikePrefixes(all, shard, budget)) share.Add(all[index]);
    return share;
  }
  // Neighbouring prefixes have subtrees of similar size, so dealing them in turn evens the shares.
  for (size_t index = shard.index - 1; index < all.size(); index += shard.count)
    share.Add(all[index]);
  return share;
}

}  // namespace decant
