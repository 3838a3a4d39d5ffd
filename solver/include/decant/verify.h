// Judges another program's answer. docs/verify.md lists the forms that it reads.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "decant/puzzle.h"
#include "decant/run.h"

namespace decant {

enum class Expect { kAny, kOptimal, kAll, kAllOptimal };

// How the answer names jugs.
enum class AnswerFormat { kAuto, kStates, kLetters, kFromZero, kFromOne, kCapacities };

// Of those that apply, the first is given.
enum class Verdict {
  kUnreadable,
  kFalseImpossible,
  kIllegalStep,
  kGoalMissed,
  kWrongClaim,
  kNotSimple,
  kDuplicate,
  kNotOptimal,
  kIncomplete,
  kAccepted,
};

struct VerifyOptions : Options {
  Expect expect = Expect::kAny;
  AnswerFormat format = AnswerFormat::kAuto;
};

// The status is kSolved once there is a verdict. With kLimit or kError there is none.
struct VerifyResult : Outcome {
  Verdict verdict = Verdict::kUnreadable;
  AnswerFormat reading = AnswerFormat::kAuto;  // The one taken; kAuto if there were no steps.
  int64_t line = 0;                            // Where the fault is, from 1; else 0.
  int64_t step = 0;                            // Which move of its plan, from 1; else 0.
  std::vector<State> example;                  // A better plan, or a missing solution.
};

[[nodiscard]] VerifyResult Verify(const Puzzle& puzzle, std::istream& answer,
                                  const VerifyOptions& options = {});

}  // namespace decant
