// A puzzle that has been checked, with its defaults filled in and its text parsed.
#pragma once

#include <string>

#include "decant/puzzle.h"
#include "rules/rules.h"

namespace decant {

inline constexpr int kMaxStateBits = 128;

struct Model : Rules {
  int StateBits() const;
};

enum class GoalUse { kNeeded, kIgnored };

// Throws BadInput.
Model MakeModel(const Puzzle& puzzle, GoalUse goal_use = GoalUse::kNeeded);

// With its goal if it has one, stated or by default.
Model MakeModelWithAnyGoal(const Puzzle& puzzle);

// Whether the goal asks for this amount, in a jug or in all.
bool NamesAmount(const Model& model, int64_t amount);

// The largest amount that the goal names for a vessel, or for jugs that include one.
int64_t MostAskedOfAVessel(const Model& model);

// The same text for every spelling of a puzzle. Shard results store it, so it must not change.
std::string CanonicalName(const Model& model);

}  // namespace decant
