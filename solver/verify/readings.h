// Jug "1" may be the second jug, the first, or the one that holds a litre. From the first such
// number on, the answer is replayed under each reading, and the legal one is taken.
#pragma once

#include <optional>
#include <vector>

#include "verify/replay.h"

namespace decant {

class Readings {
 public:
  Readings(const Model& model, const VerifyOptions& options, Budget& budget);

  void Add(const AnswerLine& line);

  // Throws Unreadable if two readings are legal and differ, or the one taken is in doubt.
  const Replay& Finish();

 private:
  const Model& model_;
  const VerifyOptions& options_;
  Budget& budget_;
  Meter meter_;
  std::vector<Replay> replays_;
  std::optional<Replay> mirrored_;  // Never taken: it only saves a plan from being called illegal.
};

}  // namespace decant
