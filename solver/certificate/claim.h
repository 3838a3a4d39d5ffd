// The first part of a certificate: the puzzle, what is claimed of it, and the plan.
#pragma once

#include "certificate/text.h"
#include "decant/search.h"
#include "model/model.h"

namespace decant {

// `answer` is solved or unsolvable. If it is solved, the claim is that no plan costs less than
// `bound`. The goal and the rules are written as they were stated, and not as decant stores them,
// so that the checker prints a puzzle that its user knows.
void WriteClaim(const Puzzle& puzzle, const Model& model, const SolveResult& answer, int64_t bound,
                CertificateText& text);

}  // namespace decant
