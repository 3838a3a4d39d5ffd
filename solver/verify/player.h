// The rules again, on plain vectors. It takes only data from rules/, so that a fault in the
// search cannot hide from the verifier.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "model/model.h"

namespace decant {

// Plays moves from the start. Each returns the rule that the step breaks, if any. A move that
// is refused for shifting no water changes nothing; after any other fault the state means nothing.
class Player {
 public:
  explicit Player(const Model& model, bool allows_idle = false)
      : model_(&model), allows_idle_(allows_idle), state_(model.start) {}

  std::optional<std::string> Play(int from, int to);
  std::optional<std::string> PlayTo(std::span<const int64_t> next);
  // A whole plan, from the start to a goal.
  std::optional<std::string> PlayThrough(std::span<const State> states);
  void Restart();

  bool IsAtGoal() const;
  const State& state() const { return state_; }
  const Move& last_move() const { return last_move_; }
  int64_t length() const { return length_; }
  int64_t last_cost() const { return last_cost_; }
  int64_t cost() const { return cost_; }

 private:
  std::optional<std::string> PlayIdle();
  // A vessel's entry in `capacities` is only the room that the search gives it.
  bool IsVessel(int jug) const { return (model_->vessels >> jug & 1) != 0; }
  bool Fits(const Pattern& pattern) const;
  bool Meets(const NoGoal& /*goal*/) const { return false; }
  bool Meets(const PatternGoal& goal) const { return Fits(goal.pattern); }
  bool Meets(const AmountsGoal& goal) const;
  bool Meets(const TotalGoal& goal) const;

  const Model* model_;
  bool allows_idle_;
  State state_;
  Move last_move_;
  int64_t length_ = 0;
  int64_t cost_ = 0;
  int64_t last_cost_ = 0;
};

}  // namespace decant
