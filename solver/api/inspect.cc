#include "decant/inspect.h"

#include "base/failure.h"
#include "io/shards.h"
#include "model/model.h"

namespace decant {
namespace {

std::string LabelOfShard(const Puzzle& puzzle, const std::optional<Shard>& shard, const char* job,
                         bool optimal, bool by_length) {
  const std::string name = shard ? Inspect(puzzle).name : "";
  if (name.empty()) return "";
  return Dump(
      ShardLabel({job, name, optimal, by_length, shard->count, shard->partition}, shard->index));
}

}  // namespace

Inspection Inspect(const Puzzle& puzzle, bool needs_goal) {
  Inspection inspection;
  try {
    const Model model = needs_goal ? MakeModel(puzzle) : MakeModelWithAnyGoal(puzzle);
    inspection.start = model.start;
    inspection.goal = model.goal.Name();
    inspection.name = CanonicalName(model);
    inspection.status = Status::kSolved;
  } catch (const Failure& failure) {
    failure.Describe(inspection);
  }
  return inspection;
}

std::string FormatShardLabel(const Puzzle& puzzle, const ListOptions& options) {
  return LabelOfShard(puzzle, options.shard, "all", options.optimal, /*by_length=*/false);
}

std::string FormatShardLabel(const Puzzle& puzzle, const CountOptions& options) {
  return LabelOfShard(puzzle, options.shard, "count", options.optimal, options.by_length);
}

}  // namespace decant
