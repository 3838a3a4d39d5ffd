#include "api/engine.h"

namespace decant {

const State& StateSpace::start() const { return data_->model.start; }

bool StateSpace::Holds(const State& state) const {
  return std::ranges::equal(state, data_->model.capacities, [](int64_t held, int64_t capacity) {
    return held >= 0 && held <= capacity;
  });
}

bool StateSpace::IsGoal(const State& state) const {
  return Holds(state) && MeetsGoal(data_->model, state);
}

std::vector<Successor> StateSpace::Successors(const State& state) const {
  std::vector<Successor> successors;
  if (!Holds(state)) return successors;
  const Model& model = data_->model;
  ForEachMove(model, state, [&](const State& next, const Move& move) {
    successors.push_back({next, move, model.pricing.EffortOf(move).cost});
  });
  if (data_->budget != nullptr) {
    data_->budget->AddWork(1, successors.size());
    data_->budget->Check();
  }
  return successors;
}

SpaceResult MakeSpace(const Puzzle& puzzle) {
  SpaceResult result;
  Guard({}, result, [&](Budget& /*budget*/) {
    result.space.emplace(
        std::make_shared<StateSpace::Data>(StateSpace::Data{MakeModelWithAnyGoal(puzzle)}));
    result.status = Status::kSolved;
  });
  return result;
}

}  // namespace decant
