// How a command ends: its result, its last messages and its exit code.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "formats/result_json.h"

namespace decant::cli {

int ExitCodeOf(const Outcome& outcome);

// If there is no solution, adds to the message the goal as it was read or assumed.
void NameTheGoal(const Puzzle& puzzle, Outcome& outcome);

// Adds what `merge` needs to a shard's result. The label comes from FormatShardLabel.
void LabelShard(const std::string& label, Json& result);

// Says on standard error why there is no answer, and what else was asked. Returns the exit code.
int Report(const Arguments& arguments, const Outcome& outcome);

// Prints the JSON, or else the text if there is an answer, and then reports.
int Conclude(const Arguments& arguments, const Outcome& outcome, Json json, const std::string& text,
             const std::vector<LongField>& long_fields = {});

}  // namespace decant::cli
