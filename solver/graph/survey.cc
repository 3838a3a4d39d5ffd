#include "graph/survey.h"

#include "absl/numeric/int128.h"
#include "fmt/format.h"
#include "runtime/failure.h"
#include "state/space.h"

namespace decant {

Survey TakeSurvey(const Model& model, size_t most_states, Budget& budget) {
  Survey survey{model.start.size(), Vector<int64_t>(&budget), Vector<int64_t>(&budget),
                Vector<Survey::Edge>(&budget)};
  const Space<absl::uint128> space(model);
  HashMap<absl::uint128, uint32_t> numbers(&budget);
  const auto number = [&](const State& state, int64_t depth) {
    MakeRoom(numbers, 1, budget);
    const auto [entry, is_new] = numbers.try_emplace(space.Pack(state), survey.size());
    if (!is_new) return entry->second;
    if (survey.size() == most_states)
      throw BadInput(fmt::format("the graph has more states than the limit of {}", most_states));
    survey.amounts.insert(survey.amounts.end(), state.begin(), state.end());
    survey.depths.push_back(depth);
    return entry->second;
  };
  number(model.start, 0);
  Meter meter(budget);
  for (uint32_t from = 0; from < survey.size(); ++from, meter.Expanded()) {
    const State state = survey.StateAt(from);
    if (MeetsGoal(model, state) || survey.depths[from] == model.max_moves) continue;
    ForEachMove(model, state, [&](const State& next, const Move& move) {
      survey.edges.push_back(
          {from, number(next, survey.depths[from] + 1), model.pricing.EffortOf(move).cost});
    });
  }
  return survey;
}

}  // namespace decant
