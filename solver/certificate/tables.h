// The heuristics that a certificate can state, as plain tables that decant-check can test entry by
// entry. They are copied from the searches' own, whose layouts are free to change.
#pragma once

#include <cstdint>
#include <vector>

#include "model/model.h"
#include "runtime/tables.h"

namespace decant {

// A row has an entry for 0, 1, 2... times the common unit. kUnbounded is infinity.
using ProofRows = std::vector<Vector<int64_t>>;

// See search/potentials/potentials.h.
struct ProofPotential {
  int64_t scale = 1;
  ProofRows rows;  // The outside's, by the water that the jugs lack of their most; then each jug's.
};

struct ProofTables {
  std::vector<ProofPotential> potentials{};  // For a proof that runs backward.
  // For one that runs forward. Each has a row for each set of jugs. See heuristics/sums.h.
  std::vector<ProofRows> sums{};
};

// The most water that a plan can have in these jugs, by the rule that decant-check uses to size a
// row. kUnbounded if there is no limit.
int64_t MostWaterIn(const Model& model, JugSet jugs);

// How many entries the tables of sums would have. Infinity if they cannot help.
double CountSumsEntries(const Model& model);

// Entries stop growing where they are enough to prove `bound`.
ProofTables MakeSumsTables(const Model& model, int64_t bound, Budget& budget);

// Tables that are tuned to prove `bound` for these goal states. None if potentials do not apply.
ProofTables MakePotentialTables(const Model& model, int64_t bound, const std::vector<State>& goals,
                                Budget& budget);

}  // namespace decant
