// Does a job with the strategy that was asked for. A strategy that does it itself is a schedule of
// one stage. These throw Unsupported if it does not apply, and under `auto` set `picked` to the
// strategy that did the job, or that was running when it failed.
#pragma once

#include <string>

#include "base/failure.h"
#include "certificate/text.h"
#include "paths/count/counters.h"
#include "paths/pick/picker.h"
#include "schedule/strategy.h"

namespace decant {

// For work that the answer can do without, and that returns an optional.
template <class Work>
auto UnlessOutOfRoom(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const Failure& failure) {
    if (!failure.IsOutOfRoom()) throw;
    return std::nullopt;
  }
}

Finding RunSearch(const Strategy& strategy, const SolveJob& job, std::string& picked);
LayerSizes RunExploration(const Strategy& strategy, const ExploreJob& job, std::string& picked);

// Lists the job's solutions that are picked, and returns whether it went on to the last of them,
// as all but a sample do. A list may come in several jobs of rising lengths, unless it needs the
// whole count. For that, this lowers `picks.skip` by the solutions that it has dealt with.
bool RunListing(const Strategy& strategy, const ListJob& job, Picks& picks, std::string& picked);

inline Failure TooManyToCount() { return TooLarge("there are too many solutions to count"); }

// For the smaller counts that another job needs.
CountByLength CountingByAuto(bool has_too_many_to_visit);

// These take the job of counting the whole graph.
Counts RunCounting(const Strategy& strategy, const CountJob& job, const std::optional<Shard>& shard,
                   std::string& picked);
// Nothing if that takes more than about so many steps.
std::optional<Counts> CountQuickly(const CountJob& job, double most_steps, std::string& picked);

// The proof that no plan costs less than `bound`. It tries the kinds that apply, the likely
// smallest first (proof_schedule.cc).
CertificateText FindProof(const Model& model, int64_t bound, CertificateRoom room, Budget& budget);

}  // namespace decant
