#include "decant/formats.h"

#include "api/engine.h"
#include "base/names.h"
#include "formats/puzzle_json.h"
#include "formats/request_keys.h"
#include "formats/result_json.h"
#include "formats/shards.h"
#include "model/model.h"

namespace decant {
namespace {

std::string LineOf(const Outcome& outcome, Json fields,
                   const std::vector<LongField>& long_fields = {}) {
  if (outcome.status != Status::kError) fields["stats"] = ToJson(outcome.stats);
  return Dump(fields, long_fields);
}

Puzzle PuzzleOfLine(const Json& object) {
  RequireObject(object);
  for (const auto& item : object.items()) {
    if (std::ranges::count(kRequestKeys, Lower(Trim(item.key()))) == 0)
      ParseChoice(item.key(), kPuzzleKeys, "key");
  }
  Puzzle puzzle = PuzzleFromJson(object);
  if (puzzle.capacities.empty()) throw BadInput("capacities: none were given");
  return puzzle;
}

}  // namespace

PuzzleResult ParsePuzzle(std::string_view json) {
  PuzzleResult result;
  Guard({}, result, [&](Budget& /*budget*/) {
    result.puzzle = PuzzleOfLine(ParseJson(json));
    MakeModelWithAnyGoal(result.puzzle);
    result.status = Status::kSolved;
  });
  return result;
}

template <class Enum>
Outcome ParseWord(std::string_view word, Enum& value) {
  Outcome outcome;
  try {
    value = ParseName<Enum>(word, "option");
    outcome.status = Status::kSolved;
  } catch (const Failure& failure) {
    failure.Describe(outcome);
  }
  return outcome;
}

template Outcome ParseWord(std::string_view, Heuristic&);
template Outcome ParseWord(std::string_view, Order&);
template Outcome ParseWord(std::string_view, Expect&);
template Outcome ParseWord(std::string_view, AnswerFormat&);
template Outcome ParseWord(std::string_view, Job&);
template Outcome ParseWord(std::string_view, GoalKind&);
template Outcome ParseWord(std::string_view, ExportFormat&);
template Outcome ParseWord(std::string_view, View&);

std::string FormatJson(const Puzzle& puzzle) { return Dump(PuzzleToJson(puzzle)); }
std::string FormatJson(const Outcome& outcome) { return LineOf(outcome, ToJson(outcome)); }
std::string FormatJson(const SolveResult& result) {
  return LineOf(result, ToJson(result), PlanOf(result));
}
std::string FormatJson(const ListResult& result) { return LineOf(result, ToJson(result)); }
std::string FormatJson(const CountResult& result) {
  return LineOf(result, ToJson(result), LengthsOf(result));
}
std::string FormatJson(const ExploreResult& result) {
  return LineOf(result, ToJson(result), LayersOf(result));
}
std::string FormatJson(const TableResult& result) {
  return LineOf(result, ToJson(result), TablesOf(result, /*amounts=*/true, /*totals=*/true));
}
std::string FormatJson(const VerifyResult& result) { return LineOf(result, ToJson(result)); }
std::string FormatJson(const Trial& trial) { return Dump(ToJson(trial)); }

std::variant<ListResult, CountResult> Merge(std::span<const ShardResults> shards,
                                            const Options& options) {
  std::variant<ListResult, CountResult> merged;
  ListResult refusal;
  Guard(options, refusal, [&](Budget& budget) {
    ShardMerger merger(budget);
    for (const ShardResults& results : shards) merger.Read(*results.open(), results.name);
    if (merger.run().job == "all") {
      merged = merger.MergeLists();
    } else {
      merged = merger.MergeCounts();
    }
    refusal.status = Status::kSolved;
  });
  if (refusal.status != Status::kSolved) merged = refusal;
  return merged;
}

}  // namespace decant
