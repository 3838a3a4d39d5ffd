// `join`: walks all but the last few moves, and takes those from a table of tails. The tails that
// cross the path are struck out 64 at a time. Joining half paths is PathEnum's idea (Sun et al.,
// SIGMOD 2021).
#include <bit>
#include <vector>

#include "paths/list/walkers/pruned_walker.h"
#include "paths/list/walkers/tails.h"

namespace decant {
namespace {

class JoinWalker final : public PrunedWalker {
 public:
  JoinWalker(const Graph& graph, const Tails& tails, Budget& budget)
      : PrunedWalker(graph, budget), tails_(tails) {}

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) override {
    const auto finish = [&](std::span<Vertex> head, size_t& unchanged, uint64_t) {
      const int32_t moves = MovesOf(head);
      const Tails::Range range =
          tails_.Between(head.back(), lengths.least - moves, lengths.most - moves);
      return ForEachFreeTail(head, range, [&](uint32_t tail) {
        Vertex* end = head.data() + head.size();
        tails_.ForEachVertex(head.back(), tail, [&](Vertex vertex) { *end++ = vertex; });
        sink.Add({head.data(), end}, unchanged);
        unchanged = head.size();
      });
    };
    WalkUntil<false>(prefix, lengths.most, tails_.longest(), finish);
  }

  void Sum(const Graph& graph, Path prefix, Tally& tally) override {
    const auto finish = [&](Path head, size_t, uint64_t sum) {
      const uint64_t* sums = tails_.Sums(head.back());
      Tally joined;
      ForEachFreeTail(head, tails_.Between(head.back(), 0, graph.max_moves - MovesOf(head)),
                      [&](uint32_t tail) { joined.AddSolution(sum + sums[tail]); });
      tally.Add(joined);
      return joined.count > 0;
    };
    WalkUntil<true>(prefix, graph.max_moves, tails_.longest(), finish);
  }

 private:
  // Returns whether there was one.
  template <class Visit>
  bool ForEachFreeTail(Path head, Tails::Range range, const Visit& visit) {
    if (range.begin >= range.end) return false;
    rows_.clear();
    for (const Vertex vertex : head.first(head.size() - 1)) {
      if (const uint64_t* row = tails_.Through(head.back(), vertex)) rows_.push_back(row);
    }
    uint64_t any = 0;
    for (uint32_t word = range.begin / 64; word * 64 < range.end; ++word) {
      uint64_t free = ~uint64_t{0};
      if (word == range.begin / 64) free <<= range.begin % 64;
      if (word == range.end / 64) free &= (uint64_t{1} << (range.end % 64)) - 1;
      for (const uint64_t* row : rows_) free &= ~row[word];
      any |= free;
      for (; free != 0; free &= free - 1) visit(word * 64 + std::countr_zero(free));
    }
    meter().Tick((range.end - range.begin) / 8);
    return any != 0;
  }

  const Tails& tails_;
  std::vector<const uint64_t*> rows_;
};

}  // namespace

void ListByJoin(const ListJob& job) {
  const Tails tails(job.graph, job.budget);
  Drive(job, Driving::kAllCores,
        [&] { return std::make_unique<JoinWalker>(job.graph, tails, job.budget); });
}

}  // namespace decant
