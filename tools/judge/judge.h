// Runs a program on cases, and marks each.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/suite.h"
#include "decant/verify.h"
#include "judge/process.h"
#include "problems/problem.h"

namespace decant::judge {

struct Contestant {
  std::vector<std::string> command;
  double timeout = 0;
  bool keeps_going = false;  // Past its first failure.
  bool uses_files = false;
};

// What the program should have printed, or a part of that.
struct Expected {
  std::string heading;  // Such as "a right answer".
  std::string text;
};

struct Mark {
  bool passed() const { return verdict == "accepted"; }

  Json id;
  std::string verdict;  // One of verify's; or "wrong", "timeout" or "crashed".
  std::string message;
  double seconds = 0;
  double score = 0;
  // These are kept only for a failure.
  std::vector<std::string> command{};
  std::string input{};
  Expected expected{};
  Execution run{};
  // If the fields above are those of a smaller puzzle: the user's own, and its message.
  std::string original_input{};
  std::string original_message{};
};

// A mark for each case that was run. Unless the contestant keeps going, the first failure is shrunk
// and is the last mark.
std::vector<Mark> JudgeOnProblem(const problems::Problem& problem, int64_t cases, uint64_t seed,
                                 const problems::Solver& solver, const Contestant& contestant);
std::vector<Mark> JudgeOnPuzzles(const std::vector<cli::SuiteEntry>& suite,
                                 const std::string& input_template, const Request& defaults,
                                 const Contestant& contestant);

// Warns of the lines' options that do not bear on a verdict, and refuses those that seem to. It
// also refuses a question that cannot be judged, and a key that decant's own answer does not match.
void CheckOptionsForVerifying(const std::vector<cli::SuiteEntry>& suite, const Request& defaults);
// Verifies an answer to a line of a suite, with a score if it is a single plan. What the line
// itself says outweighs the defaults. Text that cannot be decoded is unreadable, and no error.
VerifyResult VerifyAnswer(const cli::SuiteEntry& entry, const std::string& answer,
                          const Request& defaults);
// The result's score; or for a list, 1 if it is accepted and else 0.
double ScoreOf(const VerifyResult& result);

// The mark for a run that did not end cleanly, or else a pass.
Mark MarkOfRun(Json id, const Execution& run);
void KeepEvidence(Mark& mark, std::vector<std::string> command, std::string input,
                  const Expected& expected, const Execution& run);

}  // namespace decant::judge
