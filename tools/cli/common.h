// The flags that commands share, and the way that they end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/options.h"
#include "cli/command.h"
#include "decant/search.h"
#include "io/result_json.h"

namespace decant::cli {

inline constexpr const char* kCapacitiesHelp =
    "the jugs' capacities, such as 8,5,3; inf is a vessel too large to fill";

// Each adds its flags after `own`.
std::vector<Flag> WithTimeAndMemoryFlags(std::vector<Flag> own);
std::vector<Flag> WithLimitFlags(std::vector<Flag> own);  // Those, and how to search.
std::vector<Flag> WithVerifyFlags(std::vector<Flag> own);
std::vector<Flag> WithPuzzleFlags(std::vector<Flag> own);
std::vector<Flag> WithSearchFlags(std::vector<Flag> own);  // Both, with --strategy and --stats.

Puzzle ReadPuzzle(const Arguments& arguments);
Options ReadOptions(const Arguments& arguments);
VerifyOptions ReadVerifyOptions(const Arguments& arguments);
std::optional<Shard> ReadShard(const Arguments& arguments);

// Adds what `merge` needs to a shard's result.
void LabelShard(const Arguments& arguments, const Puzzle& puzzle, const char* job, Json& result);

int ExitCodeOf(const Outcome& outcome);

// Adds the statistics to a JSON result, if they were asked for.
void AddStats(const Arguments& arguments, const Outcome& outcome, Json& result);

// Says on standard error why there is no answer, and what else was asked. Returns the exit code.
int Report(const Arguments& arguments, const Outcome& outcome);

// Prints the JSON, or else the text if there is an answer, and then reports.
int Conclude(const Arguments& arguments, const Outcome& outcome, Json json, const std::string& text,
             const std::vector<LongField>& long_fields = {});

}  // namespace decant::cli
