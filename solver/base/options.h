#pragma once

#include "decant/verify.h"

namespace decant {

inline constexpr int kMostThreads = 1024;

inline bool IsList(Expect expect) {
  return expect == Expect::kAll || expect == Expect::kAllOptimal;
}

// One job's options: the common ones, and what `set` adds to them.
template <class JobOptions, class Set>
JobOptions Extend(const Options& common, const Set& set) {
  JobOptions options;
  static_cast<Options&>(options) = common;
  set(options);
  return options;
}

}  // namespace decant
