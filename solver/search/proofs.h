// Reasons why a puzzle has no solution.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "decant/run.h"
#include "model/model.h"

namespace decant {

struct Proof {
  std::string reason;
  std::string message;
};

// A proof that takes no search, if there is one.
[[nodiscard]] std::optional<Proof> FindCheapProof(const Model& model);

Proof ProofBySearch(const Model& model, uint64_t states, bool cut_by_bound);

inline void Disprove(const Proof& proof, Outcome& outcome) {
  outcome.status = Status::kUnsolvable;
  outcome.reason = proof.reason;
  outcome.message = proof.message;
}

}  // namespace decant
