// The vector loops of potentials, in Highway. They may read a vector's length past their ranges.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "search/potentials/potentials.h"

namespace decant {

// Tables that are being found keep their entries between these, or at kNoEntry.
inline constexpr Potential kLowestEntry = -(1 << 19);
inline constexpr Potential kHighestEntry = 1 << 20;

// A run of states that differ in two sides. The k-th has the rows `row + k` and `other_row +
// other_step * k`, where the step is 0 or -1. The other sides' entries add up to `rest`.
struct StateRun {
  Potentials::Lanes rest;
  int row;
  int other_row;
  int other_step;
  int count;
  // The k-th state is wanted if its potential is at most `most - slope * k`.
  Potential most;
  Potential slope;
};

struct RunHit {
  int index;
  Potential potential;
  Potential sum;  // Of all the lanes.
};

struct PotentialKernels {
  std::string_view name;

  // Lowers target[k] to source[k] + addend + slope * k, for each k below `count`. The ranges may
  // overlap.
  void (*lower)(Potential* target, const Potential* source, int count, Potential addend,
                Potential slope);

  // Restores kNoEntry where `lower` added to it, and caps the other entries at kHighestEntry. Then
  // copies them over `last`, and returns whether any differed.
  bool (*settle)(Potential* entries, Potential* last, int count);

  // Writes the wanted states to `hits`, and returns how many they are.
  int (*scan)(const Potentials& potentials, const StateRun& run, RunHit* hits);
};

// Those that this processor can run, the fastest first.
std::span<const PotentialKernels> SupportedPotentialKernels();

}  // namespace decant
