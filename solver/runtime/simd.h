// Picks among the versions of a kernel that Highway compiled.
//
// Highway's own dispatch would need its shared library, which calibrates a timer for 4 ms as it
// loads: longer than most puzzles take. So only its headers are used.
#pragma once

namespace decant {

#if defined(__x86_64__) || defined(__i386__)
inline bool HasSse4() {
  return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
         __builtin_cpu_supports("pclmul");
}
inline bool HasAvx2() {
  return HasSse4() && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma");
}
#endif

}  // namespace decant
