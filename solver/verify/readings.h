// An answer may be read in several ways. Jug "1" may be the second jug, the first, or the one that
// holds a litre. States may list the jugs backwards. Each reading is replayed, and those that are
// legal must agree.
#pragma once

#include <vector>

#include "verify/replay.h"

namespace decant {

class Readings {
 public:
  Readings(const Model& model, const VerifyOptions& options, Budget& budget);

  void Add(const answer::Sentence& sentence);

  // Throws Unreadable if the legal readings disagree, or the one taken is in doubt.
  const Replay& Finish();

 private:
  const Model& model_;
  const VerifyOptions& options_;
  Budget& budget_;
  std::vector<Replay> replays_;
  bool may_renumber_;
  bool may_be_mirrored_ = false;  // It shows states, or uses X, Y and Z.
};

}  // namespace decant
