// Which kind of proof a certificate gets.
#include <algorithm>
#include <functional>
#include <optional>

#include "base/failure.h"
#include "certificate/proof.h"
#include "rules/traits.h"
#include "schedule/run_strategy.h"

namespace decant {
namespace {

// Tables cost more than they save in a proof of this many states.
constexpr int64_t kLinesOfASmallProof = 20'000;
constexpr int64_t kStepsOfASmallProof = 10'000'000;
constexpr double kMostSumsEntries = 3e7;
// Checking a potential takes steps quadratic in the jugs' room, in units.
constexpr int64_t kMostUnitsForPotentials = 1 << 14;
constexpr int64_t kStepsPerState = 200;

}  // namespace

CertificateText FindProof(const Model& model, int64_t bound, CertificateRoom room, Budget& budget) {
  std::optional<CertificateText> text;
  std::optional<Failure> lack_of_memory;
  const auto fits = [&](CertificateRoom its_room, const std::function<void()>& write) {
    text.emplace(its_room, budget);
    try {
      write();
      return true;
    } catch (const CertificateTooLarge&) {
      return false;
    } catch (const Failure& failure) {
      if (!failure.IsOutOfRoom()) throw;
      lack_of_memory = failure;
      return false;
    }
  };
  const std::optional<std::vector<State>> goals = ListGoalStates(model, budget);
  const double entries = CountSumsEntries(model);
  const bool has_sums = entries <= kMostSumsEntries;
  const int64_t units = Sum{AllOf(model.jugs()), 0}.Excess(model.capacities) / CommonUnit(model);
  const bool has_potentials = goals && units <= kMostUnitsForPotentials;
  const auto forward = [&] { WriteForwardProof(model, bound, {}, budget, *text); };
  const auto backward = [&] { WriteBackwardProof(model, bound, *goals, {}, budget, *text); };
  const auto with_sums = [&] {
    WriteForwardProof(model, bound, MakeSumsTables(model, bound, budget), budget, *text);
  };
  const auto with_potentials = [&] {
    const ProofTables tables = MakePotentialTables(model, bound, *goals, budget);
    if (tables.potentials.empty()) throw CertificateTooLarge();
    WriteBackwardProof(model, bound, *goals, tables, budget, *text);
  };
  const CertificateRoom little{std::min(room.lines, kLinesOfASmallProof), room.bytes,
                               kStepsOfASmallProof};
  CertificateRoom less_than_potentials = room;
  if (has_potentials)
    less_than_potentials.lines = std::min(room.lines, units * units / kStepsPerState);
  // A listed state takes about as many bytes as eight entries.
  CertificateRoom less_than_sums = room;
  if (has_sums) less_than_sums.lines = std::min(room.lines, static_cast<int64_t>(entries / 8));

  const bool is_found =
      (goals && goals->empty() && fits(room, backward)) || fits(little, forward) ||
      (goals && fits(little, backward)) ||
      (has_potentials && (fits(less_than_potentials, forward) || fits(room, with_potentials))) ||
      fits(less_than_sums, forward) || (has_sums && fits(room, with_sums));
  if (is_found) return std::move(*text);
  // The proof is too large only if no kind of it was stopped by the memory limit first.
  if (lack_of_memory) throw Failure(*lack_of_memory);
  throw CertificateTooLarge();
}

}  // namespace decant
