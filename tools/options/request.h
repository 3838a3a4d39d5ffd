// One question for decant, with its options, whether it came as flags, as a line of JSON or as
// Python's keywords. The rows of option_table.cc set its fields, and response.h answers it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/options.h"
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

// The table of options says what each field means and which asks take it; only `plan` and `exclude`
// are set by the caller instead. An empty optional leaves the library's default.
struct Request : Options {
  Ask ask = Ask::kSolve;
  Puzzle puzzle;  // For a survey only the rules, and for generate only the cost.
  std::string puzzle_file;
  bool stats = false;

  // solve, all and count.
  bool summary = false;
  std::optional<double> within;
  std::optional<int64_t> width;
  std::optional<std::string> certificate;
  bool trace = false;
  bool optimal = false;
  bool longest = false;
  std::string skip;
  std::optional<uint64_t> limit;
  std::optional<uint64_t> sample;
  std::optional<Order> order;
  bool steps = false;
  bool by_length = false;
  bool estimate = false;
  std::optional<int> samples;
  std::optional<uint64_t> seed;
  std::optional<Shard> shard;

  // explore.
  bool amounts = false;
  bool totals = false;
  bool states = false;

  // verify.
  std::string answer_file = "-";
  std::optional<std::string> answer;
  std::optional<Expect> expect;
  std::optional<AnswerFormat> answer_format;
  bool final = false;
  bool strict = false;
  bool allow_idle = false;
  bool score = false;
  bool explain = false;

  // compare and draw.
  std::optional<Job> job;
  std::vector<std::string> strategies;
  std::optional<View> view;
  std::vector<State> plan;

  // survey and generate.
  std::vector<Range> capacity_of_each_jug;
  std::optional<Range> capacity_of_any_jug;
  std::optional<GoalKind> goal_kind;
  std::optional<uint64_t> top;
  std::optional<int64_t> cases;
  std::optional<Range> jugs;
  std::optional<Range> length;
  std::optional<MoveKinds> moves;
  std::optional<double> unsolvable;
  bool walk = false;
  std::vector<Puzzle> exclude;

  // What the user wrote, so that an option without effect can be named. A switch that was left at
  // its default is not among them.
  std::vector<GivenOption> given;
};

// Whether a request to verify is about a list of solutions, and not a single plan.
inline bool ExpectsList(const Request& request) {
  return request.expect && IsList(*request.expect);
}

// These throw BadInput.

// Reads a line of a batch or a suite, over the options of `defaults`.
Request ReadLine(const Json& line, Request defaults = {});

// Reads Python's keywords. Null stands for one left out. The puzzle is not among them, except for a
// survey.
Request ReadKeywords(Ask ask, const Json& keywords);

void SetOption(const OptionSpec& spec, const Json& value, Interface interface, Request& request);

// Reads the puzzle's keys of the object into request.puzzle.
void SetPuzzle(const Json& object, Request& request);

// Returns a warning for each given option that has no effect, or refuses it if the answer could be
// misread without it. Reading does not check this, since a suite may be put to another use than its
// lines ask.
[[nodiscard]] std::vector<std::string> CheckForEffect(const Request& request);

}  // namespace decant
