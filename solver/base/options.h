#pragma once

#include "decant/run.h"

namespace decant {

inline constexpr int kMostThreads = 1024;

// One job's options: the common ones, and what `set` adds to them.
template <class JobOptions, class Set>
JobOptions Extend(const Options& common, const Set& set) {
  JobOptions options;
  static_cast<Options&>(options) = common;
  set(options);
  return options;
}

}  // namespace decant
