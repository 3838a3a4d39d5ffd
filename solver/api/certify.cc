#include <algorithm>
#include <cmath>

#include "api/engine.h"
#include "certificate/claim.h"
#include "certificate/proof.h"
#include "decant/search.h"
#include "fmt/format.h"
#include "schedule/run_strategy.h"

namespace decant {
namespace {

using CertificateWriter = std::function<void(std::string_view)>;

bool IsAnswered(const Outcome& outcome) {
  return outcome.status == Status::kSolved || outcome.status == Status::kUnsolvable;
}

// The status says that there is no certificate, and the other fields keep what the search found.
void ReportMissingCertificate(const Outcome& proving, SolveResult& answer) {
  std::string found;
  if (proving.status != Status::kLimit) {
    answer.optimal = false;
  } else if (answer.status == Status::kSolved) {
    answer.stats.upper_bound = answer.cost;
    found = fmt::format("; the search found {} plan, of cost {}, but there is no certificate",
                        answer.optimal ? "an optimal" : "a", answer.cost);
  } else if (answer.status == Status::kUnsolvable) {
    answer.unsolvable = answer.reason;
    found = fmt::format("; the search proved that no plan exists ({}), but there is no certificate",
                        answer.message);
  }
  answer.status = proving.status;
  answer.reason = proving.reason;
  answer.message = proving.message + found;
}

// What has been proved is in `answer` even if this throws.
void SolveForCertificate(const Puzzle& puzzle, const Model& model, SolveOptions options,
                         SolveResult& answer) {
  // Large jugs may need a plan that is far too long, and its length can be had without building it.
  options.summary = std::ranges::max(model.capacities) > CertificateRoom().lines &&
                    model.vessels == 0 && !options.trace;
  answer = Solve(puzzle, options);
  if (!options.summary || answer.status != Status::kSolved) return;
  if (answer.length > CertificateRoom().lines) throw CertificateTooLarge();
  options.summary = false;
  SolveResult with_plan = Solve(puzzle, options);
  if (!IsAnswered(with_plan)) return ReportMissingCertificate(with_plan, answer);
  answer = std::move(with_plan);
}

// Writes nothing unless the whole certificate fits.
void WriteCertificate(const Puzzle& puzzle, Model model, const SolveResult& answer, int64_t bound,
                      Budget& budget, const CertificateWriter& write) {
  CertificateText claim({}, budget);
  WriteClaim(puzzle, model, answer, bound, claim);
  if (answer.status == Status::kUnsolvable) {
    model.pricing = Pricing();
    bound = model.max_moves == kUnbounded ? kUnbounded : model.max_moves + 1;
  }
  const CertificateText proof = FindProof(model, bound, claim.room(), budget);
  write(claim.view());
  write(proof.view());
}

void Prove(const Puzzle& puzzle, const Model& model, const SolveOptions& options,
           SolveResult& answer, Budget& budget, const CertificateWriter& write) {
  const int64_t bound = answer.optimal ? answer.cost : answer.lower_bound.value_or(0);
  try {
    WriteCertificate(puzzle, model, answer, bound, budget, write);
  } catch (const CertificateTooLarge&) {
    // The search may have proved more than the factor asks for.
    const auto needed = static_cast<int64_t>(
        std::ceil(static_cast<double>(answer.cost) / options.within.value_or(1)));
    if (!options.within || needed >= bound) throw;
    WriteCertificate(puzzle, model, answer, needed, budget, write);
    answer.certified_bound = needed;
  }
}

}  // namespace

SolveResult Certify(const Puzzle& puzzle, const SolveOptions& options,
                    const CertificateWriter& write) {
  SolveResult answer;
  Outcome proving;
  // The search runs inside this guard so that both share one time limit.
  Guard(options, proving, [&](Budget& budget) {
    const Model model = ModelFor(budget, puzzle);
    try {
      SolveForCertificate(puzzle, model, options, answer);
      budget.AddWork(answer.stats.expanded, answer.stats.generated);
      if (IsAnswered(answer)) Prove(puzzle, model, options, answer, budget, write);
    } catch (const CertificateTooLarge&) {
      constexpr CertificateRoom kRoom;
      throw Failure(
          Status::kLimit, "size",
          fmt::format("a certificate would pass its limit of {} lines, {} MiB or {} steps to check",
                      kRoom.lines, kRoom.bytes >> 20, kRoom.steps));
    }
    proving.status = Status::kSolved;
  });
  answer.stats.seconds = proving.stats.seconds;
  answer.stats.peak_bytes = std::max(answer.stats.peak_bytes, proving.stats.peak_bytes);
  if (proving.status != Status::kSolved) ReportMissingCertificate(proving, answer);
  if (options.summary) answer.moves.clear();
  return answer;
}

}  // namespace decant
