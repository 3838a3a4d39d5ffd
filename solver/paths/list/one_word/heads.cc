#include "paths/list/one_word/heads.h"

#include <algorithm>
#include <numeric>

#include "paths/list/order/driver.h"
#include "runtime/tables.h"

namespace decant {
namespace {

constexpr uint64_t kMostHeads = uint64_t{1} << 20;
// Extending a group by one move takes a flood fill and a lookup, on one thread, where extending a
// head takes one addition. So fewer moves are allowed than heads.
constexpr uint64_t kHeadsPerMove = 8;

}  // namespace

Heads::Heads(const ListJob& job, const BitGraph<1>& bits)
    : job_(job),
      bits_(bits),
      places_(&job.budget),
      offsets_(1, 0, &job.budget),
      sums_(&job.budget) {
  const Lengths lengths = job.lengths();
  for (size_t index = 0; index < job.roots.size(); ++index) {
    const Path root = job.roots[index];
    const uint64_t sum = SumOfSteps(job.graph, root);
    if (job.graph.IsGoal(root.back())) {
      if (lengths.Has(MovesOf(root))) job.output.tally().AddSolution(sum);
      continue;
    }
    places_.push_back({root.back(), lengths.most - MovesOf(root),
                       std::max(lengths.least - MovesOf(root), 0), bits.AllBut(root)});
    sums_.push_back(sum);
    offsets_.push_back(static_cast<uint32_t>(sums_.size()));
  }
  const uint64_t most_heads =
      TableSize(job.graph, std::min(kMostHeads, job.budget.free_bytes() / 128));
  while (CanLengthen(most_heads)) Lengthen();
}

bool Heads::CanLengthen(uint64_t most_heads) const {
  uint64_t moves = 0;
  uint64_t heads = 0;
  for (size_t group = 0; group < groups(); ++group) {
    const int32_t choices = places_[group].Choices(bits_).Count();
    moves += choices;
    heads += choices * SumsOf(group).size();
  }
  return groups() > 0 && heads <= most_heads && moves <= most_heads / kHeadsPerMove;
}

void Heads::Lengthen() {
  struct Link {
    uint32_t from;
    uint32_t to;
    uint64_t step;
  };
  Budget& budget = job_.budget;
  Meter meter(budget);
  Vector<Link> links(&budget);
  Vector<Place> places(&budget);
  Vector<uint32_t> offsets(&budget);
  HashMap<std::pair<uint64_t, uint32_t>, uint32_t> numbers(&budget);
  MakeRoom(numbers, 2 * groups(), budget);
  for (uint32_t group = 0; group < groups(); ++group) {
    const Place& from = places_[group];
    from.Choices(bits_).ForEach([&](Vertex next) {
      const uint64_t step = job_.graph.Step(from.vertex, next);
      if (job_.graph.IsGoal(next)) {
        for (const uint64_t sum : SumsOf(group)) job_.output.tally().AddSolution(sum + step);
        return;
      }
      Place place = from.After(next);
      place.free = bits_.Usable(next, place.free, place.left);
      if (place.free.Count() < std::max(place.needed, 1)) return;
      place.left = std::min(place.left, place.free.Count());
      MakeRoom(numbers, 1, budget);
      const auto [entry, is_new] = numbers.try_emplace(place.Key(), places.size());
      if (is_new) {
        places.push_back(place);
        offsets.push_back(0);
      }
      offsets[entry->second] += static_cast<uint32_t>(SumsOf(group).size());
      links.push_back({group, entry->second, step});
    });
    meter.Generated(job_.graph.successors[from.vertex].size());
    meter.Expanded();
  }
  // Each group is filled from its end, which leaves its offset at its beginning.
  offsets.push_back(0);
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  Vector<uint64_t> sums(offsets.back(), &budget);
  for (const Link& link : links) {
    for (const uint64_t sum : SumsOf(link.from)) sums[--offsets[link.to]] = sum + link.step;
  }
  places_.swap(places);
  offsets_.swap(offsets);
  sums_.swap(sums);
}

}  // namespace decant
