// Seeded inputs, the same on every platform.
#pragma once

#include <cstdint>
#include <functional>

#include "decant/puzzle.h"
#include "problems/problem.h"

namespace decant::problems {

inline constexpr int64_t kDefaultCases = 100;

// Edge cases, small ones, random ones of growing size, and then the hardest. It stops once `visit`
// returns false.
void GenerateInputs(const Problem& problem, int64_t count, uint64_t seed,
                    const std::function<bool(const Input&)>& visit);

}  // namespace decant::problems
