// Picks among the versions of a kernel that Highway compiled.
//
// Highway's own dispatch would need its shared library, which calibrates a timer for 4 ms as it
// loads: longer than most puzzles take. So only its headers are used.
#pragma once

#include <cstddef>

namespace decant {

#if defined(__x86_64__) || defined(__i386__)
// All that Highway's target of that name uses.
inline bool HasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma") && __builtin_cpu_supports("aes") &&
         __builtin_cpu_supports("pclmul");
}

template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto WithAvx2(const Work& work) {
  return work();
}
#endif

// For plain loops that the compiler vectorises: `work` is compiled a second time, for AVX2.
template <class Work>
auto WithWidestVectors(const Work& work) {
#if defined(__x86_64__) || defined(__i386__)
  if (HasAvx2()) return WithAvx2(work);
#endif
  return work();
}

// Some numbers, held in vector registers. g++ 12 leaves a plain array of them in memory.
template <class Number, size_t kSize>
class VectorBlock {
 public:
  void Add(const Number* numbers) {
#pragma GCC unroll 8
    for (size_t part = 0; part < kParts; ++part)
      parts_[part] += reinterpret_cast<const Part*>(numbers)[part];
  }
  void Or(const Number* numbers) {
#pragma GCC unroll 8
    for (size_t part = 0; part < kParts; ++part)
      parts_[part] |= reinterpret_cast<const Part*>(numbers)[part];
  }
  void StoreInverse(Number* numbers) const {
#pragma GCC unroll 8
    for (size_t part = 0; part < kParts; ++part)
      reinterpret_cast<Part*>(numbers)[part] = ~parts_[part];
  }
  // Also notes their bits in `stored`, for its AllBits.
  template <size_t kOtherSize>
  void Store(Number* numbers, VectorBlock<Number, kOtherSize>& stored) const {
#pragma GCC unroll 8
    for (size_t part = 0; part < kParts; ++part)
      stored.parts_[0] |= reinterpret_cast<Part*>(numbers)[part] = parts_[part];
  }
  Number AllBits() const {
    Number all = 0;
    for (size_t index = 0; index < kPartSize; ++index) all |= parts_[0][index];
    return all;
  }

 private:
  template <class, size_t>
  friend class VectorBlock;
  typedef Number Part __attribute__((vector_size(32), aligned(4), may_alias));
  static constexpr size_t kPartSize = 32 / sizeof(Number);
  static constexpr size_t kParts = kSize / kPartSize;

  Part parts_[kParts] = {};
};

}  // namespace decant
