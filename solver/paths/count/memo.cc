// `memo`: partial paths have the same number of completions if they agree on their possible next
// states, on the states still usable, and on the moves left. Threads share one table of those.
#include <array>
#include <cassert>
#include <deque>
#include <mutex>
#include <vector>

#include "paths/bit_graph.h"
#include "paths/count/counters.h"
#include "runtime/tables.h"
#include "runtime/workers.h"

namespace decant {
namespace {

constexpr size_t kTableParts = 64;

struct Overflow : std::exception {};

// The two kinds of value: a plain total while it fits, and counts of any size by length.
struct Total {
  explicit Total(Budget& /*budget*/) {}
  void AddFinished(uint64_t /*moves*/, uint64_t paths) {
    if (__builtin_add_overflow(count, paths, &count)) throw Overflow();
  }
  void AddAfter(uint64_t moves, const Total& rest) { AddFinished(moves, rest.count); }
  void AddTo(Counts& counts) const { counts.total += Limb{count}; }

  uint64_t count = 0;
};

struct ByLength {
  explicit ByLength(Budget& budget) : counts(budget) {}
  void AddFinished(size_t moves, uint64_t paths) { counts.Add(moves, paths); }
  void AddAfter(size_t moves, const ByLength& rest) { counts.AddShifted(rest.counts, moves); }
  void AddTo(Counts& all) const {
    all.total += counts.Sum(0, counts.size());
    all.by_length.AddShifted(counts, 0);
  }

  CountTable counts;
};

template <size_t kWords, class Value>
class MemoCounter {
 public:
  explicit MemoCounter(const CountJob& job) : job_(job), bits_(job.graph) {
    for (size_t part = 0; part < kTableParts; ++part) parts_.emplace_back(job.budget);
  }

  Counts Count() {
    const Graph& graph = job_.graph;
    // Threads may repeat each other's entries, so under a limit on steps there is only one. Whether
    // the limit is reached then does not depend on timing.
    const int threads = has_step_limit_ ? 1 : AffordableWorkers(job_.budget);
    const Prefixes tasks = job_.roots.Split(
        graph, graph.max_moves, threads == 1 ? 0 : kPrefixesPerThread * threads, job_.budget);
    Counts counts(job_.budget);
    std::mutex counts_mutex;
    RunTasks(job_.budget, tasks.AllEndAtGoals(graph) ? 1 : threads, tasks.size(),
             [&](int, size_t task) {
               const Value value = CountFrom(tasks[task]);
               const std::lock_guard lock(counts_mutex);
               value.AddTo(counts);
             });
    return counts;
  }

 private:
  using Set = VertexSet<kWords>;

  // Finding the usable states and looking them up takes about 150 ns in one word, and 1 us in 16.
  static constexpr double kStepsPerFlood = 5 + 3 * kWords;

  struct Key {
    Set next;
    Set usable;
    int32_t moves_left;

    friend bool operator==(const Key&, const Key&) = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Key& key) {
      return Hash::combine(std::move(hash), key.next, key.usable, key.moves_left);
    }
  };

  struct Part {
    explicit Part(Budget& budget) : table(&budget) {}
    std::mutex mutex;
    HashMap<Key, Value> table;
  };

  struct Frame {
    Key key;
    Set untried;
    Value value;
  };

  Part& PartOf(const Key& key) { return parts_[Mix(StateHash(key.usable.words)) % kTableParts]; }

  Value CountFrom(Path prefix) {
    Value total(job_.budget);
    if (job_.graph.IsGoal(prefix.back())) {
      total.AddFinished(MovesOf(prefix), 1);
      return total;
    }
    Meter meter(job_.budget);
    std::vector<Frame> stack;
    const auto hand_back = [&](const Value& value) {
      stack.empty() ? total.AddAfter(MovesOf(prefix), value)
                    : stack.back().value.AddAfter(1, value);
    };
    const auto enter = [&](Vertex vertex, const Set& free, int32_t moves_left) {
      meter.Generated();
      meter.Tick(kWords);
      if (has_step_limit_) job_.budget.Spend(kStepsPerFlood);
      const Set usable = bits_.Usable(vertex, free, moves_left);
      const Key key{bits_.Successors(vertex) & usable, usable,
                    std::min(moves_left, usable.Count())};
      if (key.next.IsEmpty()) return;
      if (key.next.Count() > 1) {
        Part& part = PartOf(key);
        const std::lock_guard lock(part.mutex);
        if (const auto known = part.table.find(key); known != part.table.end())
          return hand_back(known->second);
      }
      stack.push_back({key, key.next - bits_.goals(), Value(job_.budget)});
      stack.back().value.AddFinished(1, (key.next & bits_.goals()).Count());
      meter.Expanded();
    };
    enter(prefix.back(), bits_.AllBut(prefix), job_.graph.max_moves - MovesOf(prefix));
    while (!stack.empty()) {
      if (Frame& top = stack.back(); !top.untried.IsEmpty()) {
        const Vertex next = top.untried.TakeFirst();
        Set free = top.key.usable;
        free.Remove(next);
        enter(next, free, top.key.moves_left - 1);
        continue;
      }
      Frame done = std::move(stack.back());
      stack.pop_back();
      hand_back(done.value);
      if (done.key.next.Count() > 1) Remember(done.key, std::move(done.value));
    }
    return total;
  }

  void Remember(const Key& key, Value value) {
    Part& part = PartOf(key);
    const std::lock_guard lock(part.mutex);
    MakeRoom(part.table, 1, job_.budget);
    part.table.try_emplace(key, std::move(value));
  }

  const CountJob& job_;
  const BitGraph<kWords> bits_;
  const bool has_step_limit_ = job_.budget.HasStepLimit();
  std::deque<Part> parts_;
};

template <size_t kWords>
Counts Count(const CountJob& job) {
  try {
    if (!job.by_length) return MemoCounter<kWords, Total>(job).Count();
  } catch (const Overflow&) {
    // The total passed 64 bits, so it is counted again below in numbers of any size.
  }
  return MemoCounter<kWords, ByLength>(job).Count();
}

}  // namespace

Counts CountByMemo(const CountJob& job) {
  const Vertex vertices = job.graph.size();
  assert(vertices <= kMostMemoVertices);
  if (vertices <= 64) return Count<1>(job);
  return vertices <= 256 ? Count<4>(job) : Count<kMostMemoVertices / 64>(job);
}

}  // namespace decant
