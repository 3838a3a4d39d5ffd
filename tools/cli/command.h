// A command of the `decant` program: what it takes, and the function that runs it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"

namespace decant::cli {

// Released: never change one.
enum ExitCode : int {
  kAnswered = 0,
  kWrongAnswer = 1,
  kBadUsage = 2,
  kOwnFault = 3,
  kNoSolution = 10,
  kStopped = 20,
};

struct Flag {
  std::string name;   // With its dashes.
  std::string value;  // What it takes, for the help; empty for a switch.
  std::string help;
  bool repeats = false;
  std::string heading = "Options";
};

// Values stay text until a command asks for them, so that every number is read one way.
struct Arguments {
  bool Has(const std::string& flag) const { return flags.contains(flag); }
  std::optional<std::string> Text(const std::string& flag) const;
  std::optional<int64_t> Number(const std::string& flag, int64_t least = 0,
                                int64_t most = kLargestNumber) const;
  std::optional<double> Seconds(const std::string& flag) const;
  std::vector<std::string> List(const std::string& flag) const;  // "bfs,dfs"
  bool json() const { return Has("--json"); }

  std::map<std::string, std::vector<std::string>> flags;
  std::vector<std::string> words;
  std::vector<std::string> after_dashes;   // What follows "--".
  std::vector<std::string> unknown_flags;  // Only for a checker.
  std::string flag_before_stray_word;      // Set where a word seems meant for the flag before it.
};

struct Command {
  std::string name;
  std::string summary;
  std::string words;  // What its positional arguments are; empty if it takes none.
  std::vector<Flag> flags;
  std::string examples;
  int (*run)(const Arguments&);
  bool limits_each_case = false;  // If not, --time-limit is for the whole run.
};

Command AllCommand();
Command SolveCommand();
Command CountCommand();
Command ExploreCommand();
Command CompareCommand();
Command StrategiesCommand();
Command MergeCommand();
Command VerifyCommand();
Command SurveyCommand();
Command GradeCommand();
Command BatchCommand();
Command ProblemsCommand();
Command AnswerCommand();
Command GenerateCommand();
Command JudgeCommand();
Command CheckerCommand();
Command DrawCommand();
Command ExportCommand();

// A command to run, or else the text of --help or --version.
struct Invocation {
  std::optional<Command> command;
  Arguments arguments;
  std::string text;
};

// Finds the command that the words after the program's name ask for, and parses its arguments.
// Throws BadInput.
Invocation ParseCommandLine(std::vector<std::string> words);

}  // namespace decant::cli
