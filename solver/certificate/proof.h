// The second part of a certificate: the proof that no plan costs less than a bound.
//
// The answer is known by now, so this is not a search for it. It lists the states that decant-check
// will ask for, and so it must never prune a state that the checker would not.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "certificate/tables.h"
#include "certificate/text.h"
#include "model/model.h"

namespace decant {

// A bound of kUnbounded says that there is no plan at all. These throw CertificateTooLarge, or
// OwnFault if they come upon a cheaper plan.
void WriteForwardProof(const Model& model, int64_t bound, const ProofTables& tables, Budget& budget,
                       CertificateText& text);

// The goal states that a backward proof begins with: none if a cheap proof rules out every
// alternative. Nothing if some other alternative is not a single state.
std::optional<std::vector<State>> ListGoalStates(const Model& model, Budget& budget);

void WriteBackwardProof(const Model& model, int64_t bound, const std::vector<State>& goals,
                        const ProofTables& tables, Budget& budget, CertificateText& text);

}  // namespace decant
