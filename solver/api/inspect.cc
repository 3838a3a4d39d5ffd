#include "decant/inspect.h"

#include "base/failure.h"
#include "base/text.h"
#include "formats/shards.h"
#include "model/model.h"

namespace decant {
namespace {

std::string SpellAlternative(const Goal::Kind& kind) {
  const auto* goal = std::get_if<AmountsGoal>(&kind);
  if (goal == nullptr) return Goal(kind).Name();
  State amounts;
  for (const auto& [amount, jugs] : goal->needs) {
    // Only a split can ask for very many jugs.
    if (jugs > kMaxJugs && goal->needs.size() == 1) return "never";
    amounts.insert(amounts.end(), jugs, amount);
  }
  return "any:" + FormatState(amounts);
}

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
    for (const Goal::Kind& kind : model.goal.alternatives())
      inspection.goal += (inspection.goal.empty() ? "" : "|") + SpellAlternative(kind);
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
