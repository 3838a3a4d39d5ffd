// Judges another program's answer. docs/verify.md lists the forms that it reads.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "decant/puzzle.h"
#include "decant/run.h"

namespace decant {

enum class Expect { kAny, kOptimal, kAll, kAllOptimal };

// How the answer names jugs. With kCount, which is never assumed, it is only a number: the optimal
// cost or, where a list is expected, how many solutions there are.
enum class AnswerFormat { kAuto, kStates, kLetters, kFromZero, kFromOne, kCapacities, kCount };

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
  bool allow_idle = false;  // A move that shifts nothing is legal, and counts.
  bool score = false;       // Not for lists.
  bool strict = false;      // The whole text is the answer, and none of it is passed over.
  bool explain = false;
  bool final = false;  // Judge only the last answer in the text. Not for lists.
};

// Partial credit. An empty field means that there is no way to a goal.
struct Score {
  double value = 0;                   // From 0 to 1, rounded to three decimals.
  int64_t legal_moves = 0;            // Before the first illegal step.
  std::optional<int64_t> moves_left;  // The fewest from there, ignoring max_moves.
  std::optional<int64_t> optimal_cost;
};

struct ExplainedLine {
  int64_t line = 0;
  std::string text;
  std::string read;  // For people; its wording may change.
};

// The status is kSolved once there is a verdict. With kLimit or kError there is none.
struct VerifyResult : Outcome {
  Verdict verdict = Verdict::kUnreadable;
  AnswerFormat reading = AnswerFormat::kAuto;  // The one taken; kAuto if there were no steps.
  int64_t line = 0;                            // Where the fault is, from 1; else 0.
  int64_t step = 0;                            // Which move of its plan, from 1; else 0.
  std::vector<State> example;                  // A better plan, or a missing solution.
  std::optional<Score> score;
  std::vector<ExplainedLine> explanation;  // Of the first 10,000 sentences at most.
  // With `final`, where the answer that was judged begins and ends; else 0.
  int64_t first_line = 0;
  int64_t last_line = 0;
  // For kIncomplete: how many solutions the answer has, and the puzzle if that is cheap to count
  // (else empty), and the shortest few that the answer lacks.
  uint64_t listed = 0;
  std::string solutions;
  std::vector<std::vector<State>> missing;
};

[[nodiscard]] VerifyResult Verify(const Puzzle& puzzle, std::istream& answer,
                                  const VerifyOptions& options = {});

}  // namespace decant
