// Runs a program on cases, and marks each.
#pragma once

#include <optional>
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
  std::string expected{};
  Execution run{};
};

// A mark for each case that was run. The first failure of a problem is shrunk, unless it keeps
// going.
std::vector<Mark> JudgeOnProblem(const problems::Problem& problem,
                                 const std::vector<problems::Input>& inputs,
                                 const Contestant& contestant);
std::vector<Mark> JudgeOnPuzzles(const std::vector<cli::SuiteEntry>& suite,
                                 const std::string& input_template, const VerifyOptions& options,
                                 const Contestant& contestant);

// The mark for a run that did not end cleanly, or else a pass.
Mark MarkOfRun(Json id, const Execution& run);
void KeepEvidence(Mark& mark, std::vector<std::string> command, std::string input,
                  std::string_view expected, const Execution& run);

}  // namespace decant::judge
