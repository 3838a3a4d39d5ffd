#include "search/potentials/table_builder.h"

#include <algorithm>
#include <utility>

#include "runtime/simd.h"

namespace decant {
namespace {

constexpr double kEntriesPerStep = 200;
constexpr int kEntriesPerCall = 60;

// The amounts of a side whose entries are fixed.
std::vector<int> FixedAmounts(const PotentialRows& rows, int side) {
  std::vector<int> amounts = {rows.start(side)};
  for (const int bound : {0, rows.capacity(side)}) {
    if (side != kOutside && std::ranges::count(amounts, bound) == 0) amounts.push_back(bound);
  }
  return amounts;
}

}  // namespace

PotentialsBuilder::PotentialsBuilder(const Model& model, const Potentials& potentials,
                                     Budget& budget)
    : model_(model),
      scale_(potentials.scale()),
      rows_(potentials.rows()),
      budget_(budget),
      tables_(rows_.size(), &budget),
      last_(rows_.size(), &budget),
      allowances_(2 * rows_.capacity(kOutside) + 1 + PotentialRows::kMargin, &budget) {
  // No jug's table depends on the outside's, so that comes last.
  for (int index = 0; index <= model.jugs(); ++index) {
    const int side = index < model.jugs() ? index : kOutside;
    for (int jug = 0; jug < model.jugs(); ++jug) {
      if (jug != side && model.moves.Allows({jug, side})) PlanSweeps({jug, side}, jug);
      if (jug != side && model.moves.Allows({side, jug})) PlanSweeps({side, jug}, jug);
    }
  }
}

// For the moves of this flow that leave the jug `stopped` empty or full.
void PotentialsBuilder::PlanSweeps(Flow flow, int stopped) {
  const bool gains = stopped == flow.from;
  const int side = gains ? flow.to : flow.from;
  const int bound = gains ? 0 : rows_.capacity(stopped);
  const int after = rows_.Of(stopped, bound);
  for (const int held : FixedAmounts(rows_, stopped)) {
    const int change = held - bound;
    const int amount = std::abs(change);
    if (amount == 0 || amount > rows_.capacity(side)) continue;
    const int source = rows_.Of(side, std::max(0, -change));
    sweeps_.push_back({source + change, source, rows_.capacity(side) + 1 - amount,
                       scale_.WeightOf(flow, amount), 0, rows_.Of(stopped, held), after});
  }
  const Potential slope = scale_.SlopeOf(flow);
  for (const int held : FixedAmounts(rows_, side)) {
    const int most = std::min(rows_.capacity(stopped), gains ? rows_.capacity(side) - held : held);
    if (most == 0) continue;
    const int change = gains ? 1 : -most;
    sweeps_.push_back({rows_.Of(side, held + change), after + change, most,
                       scale_.WeightOf(flow, std::abs(change)), gains ? slope : -slope,
                       rows_.Of(side, held), after});
  }
}

bool PotentialsBuilder::Sketch(const FixedEntries& fixed) { return Begin(fixed) && Normalize(); }

bool PotentialsBuilder::Finish(const FixedEntries& fixed) {
  if (!Begin(fixed)) return false;
  for (int round = 0;; ++round) {
    for (int jug = 0; jug < rows_.jugs(); ++jug) SweepEveryAmount(jug);
    SweepEveryAmount(kOutside);
    if (!Settle()) break;
    if (round > rows_.size() || !SweepUntilSettled()) return false;
  }
  if (!Normalize()) return false;
  CheckPotentials(model_, scale_, rows_, tables_, budget_);
  work_ += static_cast<int64_t>(StepsToFinish() * kEntriesPerStep / 2);
  return true;
}

double PotentialsBuilder::TakeSteps() {
  work_at_last_check_ = 0;
  return static_cast<double>(std::exchange(work_, 0)) / kEntriesPerStep;
}

double PotentialsBuilder::StepsToSketch() const {
  constexpr double kUsualPasses = 5;
  double entries = rows_.size();
  for (const Sweep& sweep : sweeps_) entries += sweep.count + kEntriesPerCall;
  return kUsualPasses * entries / kEntriesPerStep;
}

double PotentialsBuilder::StepsToFinish() const {
  double largest = 0;
  for (int jug = 0; jug < rows_.jugs(); ++jug)
    largest = std::max<double>(largest, rows_.capacity(jug));
  return 6 * largest * (rows_.size() + 20.0 * rows_.jugs() * rows_.jugs()) / kEntriesPerStep / 2;
}

bool PotentialsBuilder::Begin(const FixedEntries& fixed) {
  fixed_rows_ = {{rows_.Of(kOutside, rows_.start(kOutside)), 0}};
  for (int jug = 0; jug < rows_.jugs(); ++jug) {
    const int capacity = rows_.capacity(jug);
    fixed_rows_.emplace_back(rows_.Of(jug, 0), 0);
    if (capacity > 0) fixed_rows_.emplace_back(rows_.Of(jug, capacity), fixed.full[jug]);
    if (rows_.start(jug) > 0 && rows_.start(jug) < capacity)
      fixed_rows_.emplace_back(rows_.Of(jug, rows_.start(jug)), fixed.start[jug]);
  }
  std::ranges::fill(tables_, kNoEntry);
  for (const auto& [row, entry] : fixed_rows_) tables_[row] = entry;
  last_ = tables_;
  return SweepUntilSettled();
}

// A shortest way to an entry passes no other twice, so if more passes are needed they never end.
bool PotentialsBuilder::SweepUntilSettled() {
  for (int pass = 0; pass < rows_.size() && KeepsFixedEntries(); ++pass) {
    for (const Sweep& sweep : sweeps_) {
      Lower(&tables_[sweep.target], &tables_[sweep.source], sweep.count,
            sweep.weight + tables_[sweep.row_before] - tables_[sweep.row_after], sweep.slope);
    }
    if (!Settle()) return true;
  }
  return false;
}

// All the moves that change this side by the same amount shift its table alike, so only the one
// that allows the least rise is swept.
void PotentialsBuilder::SweepEveryAmount(int side) {
  const int capacity = rows_.capacity(side);
  std::fill_n(allowances_.begin(), 2 * capacity + 1, kNoEntry);
  Potential* const allowance = &allowances_[capacity];
  for (int jug = 0; jug < rows_.jugs(); ++jug) {
    const int most = std::min(capacity, rows_.capacity(jug));
    if (const Flow flow{jug, side}; jug != side && model_.moves.Allows(flow)) {
      Lower(allowance + 1, &tables_[rows_.Of(jug, 1)], most, scale_.WeightOf(flow, 1),
            scale_.SlopeOf(flow));
    }
    if (const Flow flow{side, jug}; jug != side && model_.moves.Allows(flow)) {
      const int full = rows_.Of(jug, rows_.capacity(jug));
      Lower(allowance - most, &tables_[full - most], most,
            scale_.WeightOf(flow, most) - tables_[full], -scale_.SlopeOf(flow));
    }
  }
  Potential* const entries = &tables_[rows_.Of(side, 0)];
  const auto [least, most] = std::ranges::minmax(std::span(entries, capacity + 1));
  const Potential widest_rise = std::min(most - least, kDeadEnd);
  for (int change = -capacity; change <= capacity; ++change) {
    if (allowance[change] >= widest_rise) continue;
    const Potential* source = entries + std::max(0, -change);
    Lower(entries + std::max(0, change), source, capacity + 1 - std::abs(change), allowance[change],
          0);
  }
}

void PotentialsBuilder::Lower(Potential* target, const Potential* source, int count,
                              Potential addend, Potential slope) {
  constexpr int64_t kEntriesBetweenChecks = 1 << 22;
  kernels_.lower(target, source, count, addend, slope);
  work_ += count + kEntriesPerCall;
  if (work_ - work_at_last_check_ < kEntriesBetweenChecks) return;
  work_at_last_check_ = work_;
  budget_.Check();
}

bool PotentialsBuilder::Settle() {
  work_ += rows_.size();
  return kernels_.settle(tables_.data(), last_.data(), rows_.size() - PotentialRows::kMargin);
}

bool PotentialsBuilder::KeepsFixedEntries() const {
  return std::ranges::all_of(
      fixed_rows_, [&](const auto& fixed) { return tables_[fixed.first] == fixed.second; });
}

// Brings the start's potential to 0, and fills in the rows for kAnyAmount.
bool PotentialsBuilder::Normalize() {
  Potential at_start = 0;
  for (int side = kOutside; side < rows_.jugs(); ++side)
    at_start += tables_[rows_.Of(side, rows_.start(side))];
  for (int side = kOutside; side < rows_.jugs(); ++side) {
    const std::span entries(&tables_[rows_.Of(side, 0)], rows_.capacity(side) + 1);
    const Potential shift = side == kOutside ? at_start : 0;
    const Potential least = WithWidestVectors([=] {
      Potential lowest = kNoEntry;
      for (Potential& entry : entries) {
        lowest = std::min(lowest, entry);
        entry -= entry == kNoEntry ? 0 : shift;
      }
      return lowest;
    });
    if (least == kLowestEntry) return false;
    tables_[rows_.Of(side, kAnyAmount)] = least - shift;
  }
  work_ += 2 * int64_t{rows_.size()};
  return true;
}

}  // namespace decant
