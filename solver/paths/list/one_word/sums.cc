// `bitmask`, for the count and digest alone. Paths that end at the same state with the same states
// still usable have the same completions. That is used from both ends: such heads are grouped, and
// the sums of short completions are cached. Each solution is then one Mix, of a head and a tail.
//
// The heads S>A>B>X and S>B>A>X both end at X with S, A and B used up. If X has three ways to
// finish, those are walked once, and their three sums of steps are each added to the two heads'
// sums: six solutions for one walk. A digest cannot be multiplied out further, since Mix is not
// linear.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "paths/list/one_word/heads.h"
#include "paths/list/one_word/sum_cache.h"
#include "paths/list/order/driver.h"
#include "runtime/workers.h"

namespace decant {
namespace {

// There are two caches, for places with at most these numbers of free states. The lists of the
// second are assembled from those of the first.
constexpr std::array<int32_t, 2> kFewStates = {6, 9};
constexpr size_t kLookupsAtOnce = 32;
constexpr size_t kTasksPerThread = 16;
constexpr size_t kTailsAtOnce = 1024;
constexpr std::array<uint64_t, SumList::kBlock + 1> kNoSteps{};

// Appends a list of any length, calling `drain` to empty `list` whenever it is full.
template <class Drain>
void Append(SumList& list, Sums part, uint64_t plus, const Drain& drain) {
  while (part.size() > list.room()) [[unlikely]] {
    const size_t room = list.room();
    list.Append(part.first(room), plus);
    part = part.subspan(room);
    drain();
  }
  list.Append(part, plus);
}

struct PathEnd : Place {
  uint64_t sum = 0;
};

class Completer {
 public:
  Completer(const Graph& graph, const BitGraph<1>& bits, size_t most_sums, Budget& budget)
      : graph_(graph),
        bits_(bits),
        meter_(budget),
        steps_(size_t{graph.size()} * graph.size()),
        caches_{SumCache(most_sums / 2, budget), SumCache(most_sums, budget)},
        tails_(std::min(kTailsAtOnce, most_sums), budget) {
    for (Vertex from = 0; from < graph.size(); ++from) {
      for (const Vertex to : graph.successors[from])
        steps_[from * graph.size() + to] = graph.Step(from, to);
    }
  }

  void Complete(const Place& place, Sums heads, Tally& tally) {
    const auto join = [&] {
      for (const uint64_t head : heads) {
        Tally added;
        for (const uint64_t tail : tails_.From(0)) added.AddSolution(head + tail);
        tally.Add(added);
        meter_.Tick(1 + tails_.size() / 8);
      }
      tails_.Clear();
    };
    ForEachList<2>({place, 0},
                   [&](Sums part, uint64_t before) { Append(tails_, part, before, join); });
    join();
  }

 private:
  // Goes on from each place where `descend` says so, and calls `arrive` at goals.
  template <size_t kCaches, class Descend, class Arrive>
  void Explore(const PathEnd& root, const Descend& descend, const Arrive& arrive) {
    auto& stack = stacks_[kCaches];
    size_t size = 0;
    const auto push = [&](const PathEnd& place) {
      stack[size++] = {place, place.Choices(bits_)};
      meter_.Generated(graph_.successors[place.vertex].size());
      meter_.Expanded();
    };
    for (push(root); size > 0;) {
      auto& [from, choices] = stack[size - 1];
      if (choices.IsEmpty()) {
        --size;
        continue;
      }
      const Vertex next = choices.TakeFirst();
      PathEnd place{from.After(next), from.sum + steps_[from.vertex * graph_.size() + next]};
      if (bits_.goals().Has(next)) {
        arrive(place.sum);
      } else if (descend(place)) {
        push(place);
      }
    }
  }

  // Calls take(sums, before) with lists from the first kCaches caches. The completions of `root`
  // are each list's sums, plus its `before`.
  template <size_t kCaches, class Take>
  void ForEachList(PathEnd root, const Take& take) {
    // Lookups are prefetched and then done in batches, so that their cache misses overlap.
    std::vector<PathEnd>& waiting = waiting_[kCaches];
    const auto look_up = [&] {
      if constexpr (kCaches > 0) {
        if (kCaches == caches_.size()) {
          for (const PathEnd& place : waiting) {
            if (const auto known = caches_.back().Find(place)) {
              for (const size_t ahead : {0, 8}) __builtin_prefetch(known->data() + ahead);
            }
          }
        }
        for (const PathEnd& place : waiting) TakeCached<kCaches - 1>(place, take);
        waiting.clear();
      }
    };
    const auto descend = [&](PathEnd& place) {
      if constexpr (kCaches > 0) {
        if (place.free.Count() > kFewStates[kCaches - 1])
          place.free = bits_.Usable(place.vertex, place.free, place.left);
        const int32_t free = place.free.Count();
        if (free == 0 || free < place.needed) return false;
        if (free > kFewStates[kCaches - 1]) return true;
        place.left = std::min(place.left, free);
        caches_[kCaches - 1].Prefetch(place);
        waiting.push_back(place);
        if (waiting.size() == kLookupsAtOnce) look_up();
      }
      return kCaches == 0;
    };
    if (descend(root))
      Explore<kCaches>(root, descend, [&](uint64_t sum) { take(Sums(kNoSteps).first(1), sum); });
    look_up();
  }

  template <size_t kCache, class Take>
  void TakeCached(const PathEnd& place, const Take& take) {
    SumCache& cache = caches_[kCache];
    if (const auto known = cache.Find(place)) return take(*known, place.sum);
    size_t begin = cache.sums().size();
    bool is_whole = true;
    ForEachList<kCache>({place, 0}, [&](Sums part, uint64_t before) {
      Append(cache.sums(), part, before, [&] {
        take(cache.sums().From(std::exchange(begin, 0)), place.sum);
        cache.Clear();
        is_whole = false;
      });
    });
    take(cache.sums().From(begin), place.sum);
    if (is_whole) cache.Remember(place, begin);
  }

  const Graph& graph_;
  const BitGraph<1>& bits_;
  Meter meter_;
  std::vector<uint64_t> steps_;
  std::array<SumCache, 2> caches_;
  SumList tails_;
  // One for each level of nested walks. Initialising a new one would cost more than most walks do.
  std::array<std::array<std::pair<PathEnd, VertexSet<1>>, kMostOneWordVertices>, 3> stacks_{};
  std::array<std::vector<PathEnd>, 3> waiting_;
};

}  // namespace

void SumInOneWord(const ListJob& job) {
  const BitGraph<1> bits(job.graph);
  const Heads heads(job, bits);
  const int workers = AffordableWorkers(job.budget);
  const size_t most_sums =
      64 +
      TableSize(job.graph, std::min(SumCache::kMostSums, job.budget.free_bytes() / 64 / workers));
  std::vector<std::unique_ptr<Completer>> completers(workers);
  // Groups with similar sets of free states use the same cached tails, so they go to one task.
  Vector<std::pair<uint64_t, uint32_t>> order(&job.budget);
  for (uint32_t group = 0; group < heads.groups(); ++group)
    order.emplace_back(heads.PlaceOf(group).free.words[0], group);
  std::ranges::sort(order);
  const size_t tasks = std::min(order.size(), kTasksPerThread * workers);
  TallyTasks(job, workers, tasks, [&](int worker, size_t task, Tally& tally) {
    auto& completer = completers[worker];
    if (!completer) completer = std::make_unique<Completer>(job.graph, bits, most_sums, job.budget);
    for (size_t index = order.size() * task / tasks; index < order.size() * (task + 1) / tasks;
         ++index) {
      const uint32_t group = order[index].second;
      completer->Complete(heads.PlaceOf(group), heads.SumsOf(group), tally);
    }
  });
}

}  // namespace decant
