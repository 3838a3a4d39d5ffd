// The digest of a set of solutions (docs/output.md). Users store digests: this must never change.
#pragma once

#include <cstdint>

namespace decant {

// SplitMix64's output for the seed `x`.
constexpr uint64_t Mix(uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

template <class Amounts>
constexpr uint64_t StateHash(const Amounts& amounts) {
  uint64_t hash = 0;
  for (const auto amount : amounts) hash = Mix(hash + static_cast<uint64_t>(amount));
  return hash;
}

constexpr uint64_t StepHash(uint64_t from_hash, uint64_t to_hash) {
  return Mix(from_hash + Mix(to_hash));
}

struct Tally {
  uint64_t count = 0;
  uint64_t digest = 0;

  void AddSolution(uint64_t sum_of_steps) {
    ++count;
    digest += Mix(sum_of_steps);
  }
  void Add(const Tally& other) {
    count += other.count;
    digest += other.digest;
  }
};

}  // namespace decant
