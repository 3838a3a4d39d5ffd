// The public StateSpace, as the library makes it.
#pragma once

#include "decant/strategy.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

struct StateSpace::Data {
  Model model;
  Budget* budget = nullptr;  // Set while Compare runs a user's strategy.
};

}  // namespace decant
