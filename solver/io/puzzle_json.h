// Puzzles as JSON objects: a --puzzle file, or a line of a batch or a benchmark suite.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/puzzle_json.h"
#include "decant/puzzle.h"
#include "decant/verify.h"

namespace decant {

struct Request {
  Puzzle puzzle;
  std::string ask = "solve";
  bool optimal = false;
  bool by_length = false;
  bool summary = false;
  std::optional<uint64_t> limit;
  // For "verify".
  std::optional<std::string> answer;
  Expect expect = Expect::kAny;
  AnswerFormat answer_format = AnswerFormat::kAuto;
  bool allow_idle = false;
  bool score = false;
  bool strict = false;
};

// Reads every key but "id", "family" and "key", which may be anything. Throws BadInput.
Request RequestFromJson(const Json& object);

}  // namespace decant
