#include "paths/pick/picker.h"

#include <algorithm>
#include <utility>

#include "paths/pick/descent.h"
#include "paths/pick/sample.h"

namespace decant {
namespace {

constexpr size_t kMostVerticesInABatch = size_t{1} << 22;

class Picker {
 public:
  Picker(const ListJob& job, const ListingStrategy& list, const CountByLength& count,
         size_t most_words)
      : job_(job),
        graph_(job.graph),
        budget_(job.budget),
        list_(list),
        counter_(job.graph, count, most_words, job.budget),
        batch_(job.budget) {}

  BigCount Skip(const BigCount& skip, bool counts_all) {
    Ranks ranks = Ranks::From(skip, budget_);
    auto [least, most] = job_.lengths();
    int64_t width = counts_all ? most + 1 : 1;
    for (BigCount before; least <= most;) {
      const auto bound = static_cast<int32_t>(std::min<int64_t>(least + width - 1, most));
      const CountTable counts = counter_.CountUpTo(bound);
      const BigCount listed = counts.Sum(least, bound + 1) - ranks.Gap();
      ListFrom(counts, least, ranks);
      least = bound + 1;
      const BigCount total = counts.Sum(0, least);
      if (least <= most && listed > 0 && IsWorthWalking(listed, total, bound)) {
        List(job_.roots, {least, most}, 0);
        break;
      }
      // If the count grows by total / before again, twice the width multiplies it by the square of
      // that. Widen only if it grows slowly, or would then still fall short.
      const bool widens =
          total < 2 * before || ranks.Gap() * before * before > total * total * total;
      width = widens ? 2 * width : (width + 1) / 2;
      before = total;
    }
    return ranks.Gap();
  }

  bool PickFromWholeCount(const Picks& picks) {
    const CountTable counts = counter_.CountUpTo(graph_.max_moves);
    const BigCount total = counts.Sum(0, counts.size());
    size_t longest = counts.size() - 1;
    while (counts.WordsAt(longest).empty()) --longest;
    const BigCount first = picks.longest ? BigCount(total - counts[longest]) : BigCount(0);
    // The first few of a larger sample would be biased toward short solutions.
    const uint64_t size =
        std::min(picks.sample.value_or(0), job_.output.limit().value_or(UINT64_MAX));
    if (!picks.sample || Limb{size} >= total - first) {
      Ranks ranks = Ranks::From(first + picks.skip, budget_);
      ListFrom(counts, 0, ranks);
      return true;
    }
    Encoder encoder(graph_, job_.output, budget_);
    FindSample(
        graph_, counter_, counts, Ranks::Sample(first, total, size, picks.seed, budget_),
        [&](Path solution) { encoder.Add(solution, 0); }, budget_);
    encoder.Flush();
    return false;
  }

 private:
  // Lists the counted solutions from one rank on. Lengths that are wanted whole and are worth
  // walking go to the strategy together, which then runs at its usual speed.
  void ListFrom(const CountTable& counts, int32_t least, Ranks& ranks) {
    const BigCount total = counts.Sum(0, counts.size());
    std::optional<Lengths> together;
    const auto list_together = [&] {
      if (together) List(job_.roots, *together, counts[together->least]);
      together.reset();
    };
    const auto list_length = [&](int32_t length, const BigCount& count, const BigCount& cost) {
      // In any order one walk serves all the remaining lengths, however few solutions each has.
      const bool walks = job_.order == Order::kAny
                             ? together || IsWorthWalking(total - cost + count, total, length)
                             : IsWorthWalking(count, cost, length);
      if (ranks.WantsAllTheRest() && walks) {
        together = {together ? together->least : length, length};
        return;
      }
      list_together();
      ListByDescent(length, count, cost, ranks);
    };
    ForEachWantedLength(counts, least, ranks, budget_, list_length);
    list_together();
  }

  // Branches are listed in growing batches, so that the first solutions come soon and the strategy
  // is set up seldom.
  void ListByDescent(int32_t length, const BigCount& count, const BigCount& cost, Ranks& ranks) {
    BigCount listed;
    BigCount waiting;
    const auto list_batch = [&] {
      batch_.AllEndAtGoals(graph_) ? WriteBatch() : List(batch_, {length, length}, waiting);
      batch_ = Prefixes(budget_);
      listed += std::exchange(waiting, 0);
    };
    const auto take = [&](Path branch, const BigCount& solutions) {
      batch_.Add(branch);
      waiting += solutions;
      if (waiting > 16 * listed ||
          listed + waiting > Limb{job_.output.limit().value_or(UINT64_MAX)} ||
          batch_.vertices() > kMostVerticesInABatch) {
        list_batch();
      }
    };
    Descend(graph_, counter_, length, count, cost, ranks, take, budget_);
    list_batch();
  }

  void List(const Prefixes& roots, Lengths lengths, const BigCount& at_first_length) {
    // A larger figure would only divide the work among threads more finely than is useful.
    const uint64_t most_expected = job_.output.limit() ? 1 << 12 : 1 << 30;
    const uint64_t expected =
        at_first_length < Limb{most_expected} ? at_first_length.get_ui() : most_expected;
    list_({graph_, roots, job_.order, job_.output, budget_, lengths.least, lengths.most, expected});
  }

  // For a batch of whole solutions.
  void WriteBatch() {
    Encoder encoder(graph_, job_.output, budget_);
    for (size_t index = 0; index < batch_.size(); ++index) encoder.Add(batch_[index], 0);
    encoder.Flush();
  }

  const ListJob& job_;
  const Graph& graph_;
  Budget& budget_;
  const ListingStrategy& list_;
  BranchCounter counter_;
  Prefixes batch_;
};

}  // namespace

bool ListFromWholeCount(const ListJob& job, const Picks& picks, const ListingStrategy& list,
                        const CountByLength& count) {
  return Picker(job, list, count, SIZE_MAX).PickFromWholeCount(picks);
}

BigCount ListAfterCounting(const ListJob& job, const BigCount& skip, bool counts_all,
                           const ListingStrategy& list, const CountByLength& count) {
  // Counts beyond the skip need not be exact, and may have millions of digits.
  const size_t most_words = mpz_size(skip.get_mpz_t()) + 1;
  return Picker(job, list, count, most_words).Skip(skip, counts_all);
}

}  // namespace decant
