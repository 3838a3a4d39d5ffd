// Finds the greatest tables of potentials that have given entries for a few amounts.
//
// Every other amount begins with no entry, and entries are lowered until all the inequalities hold,
// as distances are in Bellman and Ford's method. A move leaves a jug empty or full, and those
// entries are fixed, so each inequality bounds one entry by the sum of two others.
//
// Nearly every entry gets its value from a move in which one of the two sides held a fixed amount.
// A sketch uses only those moves, at a cost linear in the capacities. It is close enough to compare
// one choice of fixed entries with another, but it is no bound until it is finished.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "search/potentials/kernels.h"
#include "search/potentials/potentials.h"

namespace decant {

// An empty jug's entry is 0. All 0 is a choice that always works.
struct FixedEntries {
  std::array<Potential, kMaxJugs> full{};
  std::array<Potential, kMaxJugs> start{};  // Only for a jug that starts partly full.

  friend bool operator==(const FixedEntries&, const FixedEntries&) = default;
};

class PotentialsBuilder {
 public:
  PotentialsBuilder(const Model& model, const Potentials& potentials, Budget& budget);

  // False if no tables have these entries.
  bool Sketch(const FixedEntries& fixed);
  // The same, but the tables are a bound, and have been checked.
  bool Finish(const FixedEntries& fixed);

  // What the last call found, if it returned true.
  std::span<const Potential> tables() const { return tables_; }

  // The steps since this was last called.
  double TakeSteps();
  // About what each takes.
  double StepsToSketch() const;
  double StepsToFinish() const;

 private:
  // Lowers a range of entries by another. The addend also has the entries of two fixed rows.
  struct Sweep {
    int target;
    int source;
    int count;
    Potential weight;
    Potential slope;
    int row_before;
    int row_after;
  };

  void PlanSweeps(Flow flow, int stopped);
  bool Begin(const FixedEntries& fixed);
  bool SweepUntilSettled();
  void SweepEveryAmount(int side);
  void Lower(Potential* target, const Potential* source, int count, Potential addend,
             Potential slope);
  bool Settle();
  bool KeepsFixedEntries() const;
  bool Normalize();

  const Model& model_;
  const PotentialScale& scale_;
  const PotentialRows& rows_;
  const PotentialKernels& kernels_ = SupportedPotentialKernels().front();
  Budget& budget_;
  std::vector<Sweep> sweeps_;
  std::vector<std::pair<int, Potential>> fixed_rows_;
  PotentialTables tables_;
  PotentialTables last_;
  Vector<Potential> allowances_;
  int64_t work_ = 0;  // In entries read.
  int64_t work_at_last_check_ = 0;
};

}  // namespace decant
