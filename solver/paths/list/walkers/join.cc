// `join`: walks all but the last few moves, and takes those from a table of tails. The tails that
// cross the path are struck out 64 at a time. Joining half paths is PathEnum's idea (Sun et al.,
// SIGMOD 2021).
#include <bit>
#include <vector>

#include "paths/list/walkers/pruned_walker.h"
#include "paths/list/walkers/tails.h"
#include "runtime/bits.h"

namespace decant {
namespace {

class JoinWalker final : public PrunedWalker {
 public:
  JoinWalker(const Graph& graph, const Tails& tails, bool digests, Budget& budget)
      : PrunedWalker(graph, budget), tails_(tails), digests_(digests) {}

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
      const Tails::Range range = tails_.Between(head.back(), 0, graph.max_moves - MovesOf(head));
      if (digests_) {
        ForEachFreeTail(head, range, [&](uint32_t tail) { joined.AddSolution(sum + sums[tail]); });
      } else {
        for (const uint64_t free : FreeTails(head, range)) joined.count += CountBits(free);
      }
      tally.Add(joined);
      return joined.count > 0;
    };
    WalkUntil<true>(prefix, graph.max_moves, tails_.longest(), finish);
  }

 private:
  // A bit for each tail in the range that avoids the head, from the word of the range's first.
  std::span<const uint64_t> FreeTails(Path head, Tails::Range range) {
    if (range.begin >= range.end) return {};
    const size_t first = range.begin / 64;
    const size_t words = (range.end + 63) / 64 - first;
    free_.assign(words, ~uint64_t{0});
    free_.front() <<= range.begin % 64;
    free_.back() &= ~uint64_t{0} >> (63 - (range.end - 1) % 64);
    uint64_t* const free = free_.data();
    for (const Vertex vertex : head.first(head.size() - 1)) {
      const uint64_t* row = tails_.Through(head.back(), vertex);
      if (row == nullptr) continue;
      for (size_t word = 0; word < words; ++word) free[word] &= ~row[first + word];
    }
    meter().Tick(8 * words);
    return free_;
  }

  // Returns whether there was one.
  template <class Visit>
  bool ForEachFreeTail(Path head, Tails::Range range, const Visit& visit) {
    uint64_t any = 0;
    uint32_t first = range.begin / 64 * 64;
    for (uint64_t free : FreeTails(head, range)) {
      for (any |= free; free != 0; free &= free - 1) visit(first + std::countr_zero(free));
      first += 64;
    }
    return any != 0;
  }

  const Tails& tails_;
  const bool digests_;
  std::vector<uint64_t> free_;
};

void Join(const ListJob& job, bool digests) {
  const Tails tails(job.graph, job.budget);
  Drive(job, Driving::kAllCores,
        [&] { return std::make_unique<JoinWalker>(job.graph, tails, digests, job.budget); });
}

}  // namespace

void ListByJoin(const ListJob& job) { Join(job, /*digests=*/true); }
void CountByJoin(const ListJob& job) { Join(job, /*digests=*/false); }

}  // namespace decant
