// One question for decant, with its options, whether it came as flags, as a line of JSON or as
// Python's keywords. option_table.h describes the options.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "decant/decant.h"

namespace decant {

// The first four are in the order of Job. Up to kSurvey, they are what "ask" may be in a batch.
enum class Ask { kSolve, kAll, kCount, kExplore, kVerify, kSurvey, kCompare, kDraw, kGenerate };

std::string_view AskName(Ask ask);

enum class Interface { kFlag, kLine, kKeyword };

struct OptionSpec;

struct GivenOption {
  const OptionSpec* spec;
  Interface interface;
};

struct Query {
  // Whether the option was given, by its name in JSON. A switch left at its default was not.
  bool Has(std::string_view name) const;

  // One of the members below, ready for the library: Solve(puzzle, query.WithCommon(query.solve)).
  template <class JobOptions>
  JobOptions WithCommon(JobOptions options) const {
    static_cast<Options&>(options) = common;
    return options;
  }

  Ask ask = Ask::kSolve;
  Puzzle puzzle;  // A survey has survey.rules instead.
  Options common;
  SolveOptions solve;
  ListOptions list;
  CountOptions count;
  VerifyOptions verify;
  SurveyOptions survey;
  CompareOptions compare;
  DrawOptions draw;
  GenerateOptions generate;
  std::string answer;  // The text to verify, from a line of JSON.

  std::vector<GivenOption> given;
  std::vector<std::string> warnings;  // One for each option that has no effect.
};

// These throw BadInput.

// Reads a line of a batch or a suite, over the options of `defaults`. It does not call
// CheckForEffect, since a suite may be put to another use than its lines ask.
Query ReadLine(const Json& line, Query defaults = {});

// Reads and checks Python's keywords. Null stands for one left out. The puzzle is not among them,
// except for a survey.
Query ReadKeywords(Ask ask, const Json& keywords);
bool TakesKeyword(Ask ask, std::string_view name);

void SetOption(const OptionSpec& spec, const Json& value, Interface interface, Query& query);

// Reads the puzzle's keys of the object into query.puzzle, or for a survey into its rules.
void SetPuzzle(const Json& object, Query& query);

// Refuses each given option that has no effect, if the answer could be misread without it, and
// otherwise adds a warning.
void CheckForEffect(Query& query);

}  // namespace decant
