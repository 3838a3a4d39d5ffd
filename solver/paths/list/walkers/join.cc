// `join`: walks all but the last few moves, and takes those from a table of tails. The tails that
// cross the path are struck out 64 at a time. Joining half paths is PathEnum's idea (Sun et al.,
// SIGMOD 2021).
#include <bit>
#include <vector>

#include "paths/list/walkers/pruned_walker.h"
#include "paths/list/walkers/tails.h"
#include "runtime/bits.h"
#include "runtime/simd.h"

namespace decant {
namespace {

// Measured on the listing suite. A tail costs about as much to spell as five solutions to write.
constexpr double kMostTails = 300'000;
constexpr double kMostSpelledTails = 120'000;  // More fall out of the cache.
constexpr double kFewestTails = 2000;
constexpr double kSolutionsPerTail = 32;

class JoinWalker final : public PrunedWalker {
 public:
  JoinWalker(const Graph& graph, const Tails& tails, const Labels* spelled, bool digests,
             Budget& budget)
      : PrunedWalker(graph, budget), tails_(tails), spelled_(spelled), digests_(digests) {}

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) override {
    auto* const encoder = spelled_ == nullptr ? nullptr : dynamic_cast<Encoder*>(&sink);
    const auto finish = [&](std::span<Vertex> head, size_t& unchanged, uint64_t) {
      const int32_t moves = MovesOf(head);
      const Tails::Range range =
          tails_.Between(head.back(), lengths.least - moves, lengths.most - moves);
      if (encoder != nullptr) {
        chosen_.clear();
        const uint32_t first = tails_.First(head.back());
        if (!ForEachFreeTail(head, range, [&](uint32_t tail) { chosen_.push_back(first + tail); }))
          return false;
        encoder->AddEach(head, std::exchange(unchanged, head.size()), chosen_, *spelled_,
                         tails_.AllSums());
        return true;
      }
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
    rows_.clear();
    for (const Vertex vertex : head.first(head.size() - 1)) {
      if (const uint64_t* row = tails_.Through(head.back(), vertex)) rows_.push_back(row + first);
    }
    if (free_.size() < words + Tails::kSlackWords) free_.resize(words + Tails::kSlackWords);
    WithWidestVectors([rows = std::span(rows_), free = free_.data(), words] {
      using Block = VectorBlock<uint64_t, Tails::kSlackWords>;
      for (size_t word = 0; word < words; word += Tails::kSlackWords) {
        Block crossing;
        for (const uint64_t* row : rows) crossing.Or(row + word);
        crossing.StoreInverse(free + word);
      }
    });
    free_[0] &= ~uint64_t{0} << range.begin % 64;
    free_[words - 1] &= ~uint64_t{0} >> (63 - (range.end - 1) % 64);
    meter().Tick(8 * words);
    return std::span(free_).first(words);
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
  const Labels* const spelled_;  // The bytes of each tail, if solutions are written.
  const bool digests_;
  std::vector<const uint64_t*> rows_;
  std::vector<uint64_t> free_;
  std::vector<uint32_t> chosen_;
};

void Join(const ListJob& job, bool digests) {
  const Labels* labels = job.output.labels();
  const double worth_spelling =
      labels == nullptr ? kMostTails
                        : std::min(job.GuessCount() / kSolutionsPerTail, kMostSpelledTails);
  const Tails tails(job.graph,
                    static_cast<uint64_t>(std::clamp(worth_spelling, kFewestTails, kMostTails)),
                    job.budget);
  const std::optional<Labels> spelled =
      labels == nullptr ? std::nullopt : std::optional(tails.Spell(*labels, job.budget));
  Drive(job, Driving::kAllCores, [&] {
    return std::make_unique<JoinWalker>(job.graph, tails, spelled ? &*spelled : nullptr, digests,
                                        job.budget);
  });
}

}  // namespace

void ListByJoin(const ListJob& job) { Join(job, /*digests=*/true); }
void CountByJoin(const ListJob& job) { Join(job, /*digests=*/false); }

}  // namespace decant
